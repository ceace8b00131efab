// A map's light entities, as the nearest thing that glTF has.
#pragma once

#include <span>

#include "compiler/import/model.hpp"
#include "warren/compiler/import.hpp"

namespace warren::map {

struct Light {
  Vec3d colour{1, 1, 1};
  double intensity = 0;           ///< It is in candela, or for a sun in lux.
  std::optional<double> range{};  ///< It is in metres. A sun has none.
  std::optional<Vec3d> direction{};
  std::optional<double> halfAngle{};  ///< A spot has one, in radians.
};

class Lights {
 public:
  /// Both arguments must outlive it.
  Lights(std::span<const Model::Node> nodes, const ImportSettings& settings);

  /// What the node of a point entity gives, if it is a light.
  std::optional<Light> lightOf(const Model::Node& node) const;
  /// The sun that the world's keys ask for, if any.
  std::optional<Light> sun() const;

 private:
  std::optional<Vec3d> directionOf(const Model::Node& node) const;

  std::span<const Model::Node> nodes_;
  double metresInUnit_;
  std::map<std::string_view, Vec3d> targets_;
};

}  // namespace warren::map

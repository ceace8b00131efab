// What a glTF's materials and lights say that matters to a level. Each function throws an
// InputError.
#pragma once

#include "compiler/import/gltf/accessor.hpp"

namespace warren::gltf {

bool isSeeThrough(const JsonValue& material);

/// How a material's main texture lies on a primitive. That is its base colour, where it has one.
class TextureMapping {
 public:
  /// `material` may be absent.
  explicit TextureMapping(const JsonValue& material);

  /// The name of the attribute that holds the coordinates, such as "TEXCOORD_0".
  std::string attribute() const { return fmt::format("TEXCOORD_{}", set_); }

  /// Applies the texture's KHR_texture_transform to pairs of u and v.
  void transform(Components& coordinates) const;

 private:
  uint32_t set_ = 0;
  std::array<double, 2> offset_{0, 0};
  std::array<double, 2> scale_{1, 1};
  double rotation_ = 0;
};

/// The properties of a marker for an entry of KHR_lights_punctual's `lights`.
Properties describeLight(const JsonValue& light);

}  // namespace warren::gltf

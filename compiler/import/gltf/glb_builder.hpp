// Writing a binary glTF.
#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "warren/geometry/vector.hpp"

namespace warren {

/// Each call that adds something returns its index in its list.
class GlbBuilder {
 public:
  nlohmann::json document = {{"asset", {{"version", "2.0"}, {"generator", "warren"}}}};

  template <class T>
  static nlohmann::json listOf(Vector3<T> v) {
    return {v.x, v.y, v.z};
  }

  uint32_t add(const char* list, nlohmann::json entry);
  void useExtension(const char* name);

  /// Throws an InputError once the file would be too large to load.
  uint32_t addView(std::string_view bytes);

  /// These add an accessor, whose list must not be empty.
  uint32_t addPositions(std::span<const Vec3> positions);
  uint32_t addAttribute(std::span<const Vec3> vectors);
  uint32_t addAttribute(std::span<const std::array<float, 2>> pairs);
  uint32_t addIndices(std::span<const uint32_t> indices);

  std::string bytes() &&;

 private:
  template <class T>
  uint32_t addAccessor(std::span<const T> items, const char* type);

  std::string buffer_;
};

}  // namespace warren

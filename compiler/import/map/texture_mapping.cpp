#include "compiler/import/map/texture_mapping.hpp"

#include <numbers>

namespace warren::map {

TextureMapping scaled(TextureMapping mapping, std::array<double, 2> scales) {
  for (size_t i = 0; i < 2; ++i)
    if (scales[i] != 0) mapping[i].direction = mapping[i].direction / scales[i];
  return mapping;
}

TextureMapping alongNearestAxis(Vec3d normal, std::array<double, 2> offsets, double degrees) {
  // Ties go to Z, and then to X.
  const Vec3d size = absolute(normal);
  const bool isFloor = size.z >= size.x && size.z >= size.y;
  const Vec3d across = isFloor || size.y > size.x ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0};
  const Vec3d up = isFloor ? Vec3d{0, 1, 0} : Vec3d{0, 0, 1};
  const auto [cosine, sine] = cosineAndSine(degrees);
  return {{{across * cosine + up * sine, offsets[0]}, {across * sine - up * cosine, offsets[1]}}};
}

TextureMapping inFacePlane(Vec3d normal, const std::array<Vec3d, 2>& rows) {
  const Vec3d level = cross({0, 0, 1}, normal);
  const Vec3d across = length(level) > 1e-6 ? normalise(level) : Vec3d{0, 1, 0};
  const Vec3d down = cross(across, normal);
  auto axis = [&](Vec3d row) { return TextureAxis{across * row.x + down * row.y, row.z}; };
  return {axis(rows[0]), axis(rows[1])};
}

std::array<double, 2> cosineAndSine(double degrees) {
  const double radians = std::remainder(degrees, 360) * (std::numbers::pi / 180);
  // Within half a turn, this many terms of Taylor's series are as exact as a double.
  constexpr int kTerms = 16;
  double cosine = 1;
  double sineOverAngle = 1;
  for (int n = 2 * kTerms; n > 0; n -= 2) {
    cosine = 1 - cosine * radians * radians / ((n - 1) * n);
    sineOverAngle = 1 - sineOverAngle * radians * radians / (n * (n + 1));
  }
  auto rounded = [](double value) { return std::round(value * 0x1p32) / 0x1p32 + 0.0; };
  return {rounded(cosine), rounded(sineOverAngle * radians)};
}

}  // namespace warren::map

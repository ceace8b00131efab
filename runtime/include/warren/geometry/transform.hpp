// Homogeneous transforms.
#pragma once

#include <array>

#include "warren/geometry/vector.hpp"

namespace warren {

/// A 4x4 matrix that multiplies column vectors, so `a * b` applies `b` first. It is stored column
/// by column, as OpenGL and GLM do, and starts out as the identity.
template <class T>
struct Matrix4 {
  std::array<T, 16> elements{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  /// Takes the three axes to `x`, `y` and `z`, and the origin to `origin`.
  static constexpr Matrix4 fromAxes(Vector3<T> x, Vector3<T> y, Vector3<T> z,
                                    Vector3<T> origin = {}) {
    return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0,  //
             origin.x, origin.y, origin.z, 1}};
  }

  static constexpr Matrix4 translation(Vector3<T> offset) {
    return fromAxes({1, 0, 0}, {0, 1, 0}, {0, 0, 1}, offset);
  }

  static constexpr Matrix4 scaling(Vector3<T> factors) {
    return fromAxes({factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z});
  }

  /// A turn by `radians`, counter-clockwise when `axis` points at the viewer.
  static Matrix4 rotation(Vector3<T> axis, T radians) {
    const Vector3<T> n = normalise(axis);
    auto turn = [&](Vector3<T> v) {
      const Vector3<T> along = n * dot(n, v);
      return along + (v - along) * std::cos(radians) + cross(n, v) * std::sin(radians);
    };
    return fromAxes(turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}));
  }

  constexpr T at(int row, int column) const { return elements[size_t(column) * 4 + size_t(row)]; }
  constexpr T& at(int row, int column) { return elements[size_t(column) * 4 + size_t(row)]; }

  /// The image of axis 0, 1 or 2, or for 3 that of the origin.
  constexpr Vector3<T> column(int index) const {
    return {at(0, index), at(1, index), at(2, index)};
  }

  /// Transforms a direction, which translation leaves alone.
  constexpr Vector3<T> direction(Vector3<T> v) const {
    return column(0) * v.x + column(1) * v.y + column(2) * v.z;
  }

  /// Transforms a point, and divides by the resulting w.
  constexpr Vector3<T> point(Vector3<T> p) const {
    const T w = at(3, 0) * p.x + at(3, 1) * p.y + at(3, 2) * p.z + at(3, 3);
    return (direction(p) + column(3)) / w;
  }

  /// Whether it turns faces inside out.
  constexpr bool mirrors() const { return dot(cross(column(0), column(1)), column(2)) < 0; }

  /// The inverse of a matrix that only rotates and translates.
  constexpr Matrix4 rigidInverse() const {
    auto undo = [&](Vector3<T> v) {
      return Vector3<T>{dot(column(0), v), dot(column(1), v), dot(column(2), v)};
    };
    return fromAxes(undo({1, 0, 0}), undo({0, 1, 0}), undo({0, 0, 1}), -undo(column(3)));
  }

  friend constexpr Matrix4 operator*(const Matrix4& a, const Matrix4& b) {
    Matrix4 product{{}};
    for (int row = 0; row < 4; ++row)
      for (int column = 0; column < 4; ++column)
        for (int k = 0; k < 4; ++k) product.at(row, column) += a.at(row, k) * b.at(k, column);
    return product;
  }
};

using Mat4 = Matrix4<float>;
using Mat4d = Matrix4<double>;

}  // namespace warren

// Vectors and boxes. Lengths are metres, Y is up, and the axes are right-handed.
//
// Public headers never write `min(` or `max(`, which windows.h makes macros of.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

namespace warren {

/// A point or a direction.
template <class T>
struct Vector3 {
  T x = 0, y = 0, z = 0;

  /// The coordinate along axis 0, 1 or 2.
  constexpr T operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }

  /// Converts between float and double.
  template <class U>
  explicit constexpr operator Vector3<U>() const {
    return {U(x), U(y), U(z)};
  }

  friend constexpr bool operator==(Vector3, Vector3) = default;
  friend constexpr Vector3 operator-(Vector3 v) { return {-v.x, -v.y, -v.z}; }
  friend constexpr Vector3 operator+(Vector3 a, Vector3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr Vector3 operator-(Vector3 a, Vector3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend constexpr Vector3 operator*(Vector3 v, T s) { return {v.x * s, v.y * s, v.z * s}; }
  friend constexpr Vector3 operator*(T s, Vector3 v) { return v * s; }
  friend constexpr Vector3 operator/(Vector3 v, T s) { return {v.x / s, v.y / s, v.z / s}; }
  constexpr Vector3& operator+=(Vector3 v) { return *this = *this + v; }
  constexpr Vector3& operator-=(Vector3 v) { return *this = *this - v; }
};

using Vec3 = Vector3<float>;
using Vec3d = Vector3<double>;

template <class T>
constexpr T dot(Vector3<T> a, Vector3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
inline T length(Vector3<T> v) {
  return std::sqrt(dot(v, v));
}

template <class T>
inline T distance(Vector3<T> a, Vector3<T> b) {
  return length(b - a);
}

/// The unit vector along `v`. Zero stays zero.
template <class T>
inline Vector3<T> normalise(Vector3<T> v) {
  const T size = length(v);
  return size > 0 ? v / size : Vector3<T>{};
}

/// The point along a segment: `a` at t = 0 and `b` at t = 1.
template <class T>
constexpr Vector3<T> pointAlong(Vector3<T> a, Vector3<T> b, std::type_identity_t<T> t) {
  return a + (b - a) * t;
}

/// Each coordinate without its sign.
template <class T>
inline Vector3<T> absolute(Vector3<T> v) {
  return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

/// The axis, 0 to 2, along which `v` reaches furthest either way.
template <class T>
inline int longestAxis(Vector3<T> v) {
  const Vector3<T> size = absolute(v);
  return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/// Whether no coordinate is infinite or NaN.
template <class T>
inline bool isFinite(Vector3<T> v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// An axis-aligned box that includes its surface. It starts out empty.
template <class T>
struct Bounds3 {
  // NOLINTNEXTLINE(readability-redundant-parentheses): they keep off the macro of windows.h.
  static constexpr T kFar = (std::numeric_limits<T>::max)();

  Vector3<T> min{kFar, kFar, kFar};
  Vector3<T> max{-kFar, -kFar, -kFar};

  /// Converts between float and double, rounding to the nearest.
  template <class U>
  explicit constexpr operator Bounds3<U>() const {
    return {Vector3<U>(min), Vector3<U>(max)};
  }

  constexpr void add(Vector3<T> point) { add(Bounds3{point, point}); }
  constexpr void add(const Bounds3& box) {
    min = {std::min<T>(min.x, box.min.x), std::min<T>(min.y, box.min.y),
           std::min<T>(min.z, box.min.z)};
    max = {std::max<T>(max.x, box.max.x), std::max<T>(max.y, box.max.y),
           std::max<T>(max.z, box.max.z)};
  }

  constexpr bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
  constexpr Vector3<T> size() const { return max - min; }
  constexpr Vector3<T> centre() const { return (min + max) * T(0.5); }

  /// Larger by `margin` on every side.
  constexpr Bounds3 grown(T margin) const {
    const Vector3<T> pad{margin, margin, margin};
    return {min - pad, max + pad};
  }

  constexpr bool contains(Vector3<T> point) const { return overlaps({point, point}); }
  constexpr bool overlaps(const Bounds3& box) const {
    return min.x <= box.max.x && box.min.x <= max.x && min.y <= box.max.y && box.min.y <= max.y &&
           min.z <= box.max.z && box.min.z <= max.z;
  }
};

using Bounds = Bounds3<float>;
using Boundsd = Bounds3<double>;

}  // namespace warren

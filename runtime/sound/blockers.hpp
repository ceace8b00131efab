// The four walls that stopped the latest rays. Rays come in fans, so those are likely to stop the
// next, and trying them costs far less than a walk of the BVH.
#pragma once

#include "common/float4.hpp"
#include "warren/geometry/vector.hpp"

namespace warren {

class Blockers {
 public:
  /// Remembers a wall, in place of the oldest.
  void add(const std::array<Vec3, 3>& corners) {
    corner_.set(oldest_, corners[0]);
    edge1_.set(oldest_, corners[1] - corners[0]);
    edge2_.set(oldest_, corners[2] - corners[0]);
    oldest_ = (oldest_ + 1) % 4;
  }

  /// Whether a segment plainly crosses one of the walls. This is crossTriangle(), four at a time,
  /// with its divisions multiplied out. A graze is left to the watertight test, so that no answer
  /// depends on which walls happen to be here.
  bool surelyStop(Vec3 from, Vec3 to) const {
    constexpr float kRounding = 1e-5F;  // the relative error of a product of three lengths
    const FourVectors direction(to - from);
    const FourVectors start = FourVectors(from) - corner_;
    const FourVectors p = direction.cross(edge2_);
    const FourVectors q = start.cross(edge1_);
    const Float4 determinant = p.dot(edge1_);
    const Float4 whole = determinant * determinant;
    const Float4 u = start.dot(p) * determinant;
    const Float4 v = direction.dot(q) * determinant;
    const Float4 t = q.dot(edge2_) * determinant;
    const Float4 size = sqrt(max(edge1_.dot(edge1_), edge2_.dot(edge2_)));
    const Float4 error =
        (sqrt(start.dot(start)) + size) * (distance(from, to) + size) * size * kRounding;
    return anyAbove(min(min(u, v), min(whole - (u + v), min(t, whole - t))),
                    error * abs(determinant));
  }

 private:
  struct FourVectors {
    explicit FourVectors(Vec3 all = {}) : x(all.x), y(all.y), z(all.z) {}
    FourVectors(Float4 xs, Float4 ys, Float4 zs) : x(xs), y(ys), z(zs) {}

    void set(size_t lane, Vec3 v) {
      *this = {with(x, lane, v.x), with(y, lane, v.y), with(z, lane, v.z)};
    }
    FourVectors operator-(const FourVectors& b) const { return {x - b.x, y - b.y, z - b.z}; }
    Float4 dot(const FourVectors& b) const { return x * b.x + y * b.y + z * b.z; }
    FourVectors cross(const FourVectors& b) const {
      return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
    }

    Float4 x, y, z;
  };

  static Float4 with(Float4 lanes, size_t lane, float value) {
    auto row = std::bit_cast<std::array<float, 4>>(lanes);
    row[lane] = value;
    return lanesOf(row);
  }

  FourVectors corner_, edge1_, edge2_;
  size_t oldest_ = 0;
};

}  // namespace warren

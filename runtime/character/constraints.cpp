#include "runtime/character/constraints.hpp"

namespace warren {

bool Constraints::add(Vec3d unitNormal, double least) {
  if (count_ == kCapacity) return false;
  halfSpaces_[count_++] = {unitNormal, least};
  return true;
}

// The answer is the wish itself, or lies on one plane, on the crease of two or at the corner of
// three. There are few enough of those to try each, which makes the order of contacts irrelevant.
std::optional<Vec3d> Constraints::nearestTo(Vec3d wish) const {
  constexpr double kParallel = 1e-10;
  constexpr double kRounding = 1e-9;
  const auto sides = all();
  std::optional<Vec3d> best;
  auto consider = [&](Vec3d change) {
    if (best && dot(change, change) >= dot(*best, *best)) return;
    for (const HalfSpace& side : sides)
      if (!(dot(side.normal, wish + change) >= side.least - kRounding)) return;
    best = change;
  };
  auto shortfall = [&](const HalfSpace& side) { return side.least - dot(side.normal, wish); };

  consider({});
  for (size_t i = 0; i < sides.size(); ++i) {
    const HalfSpace& a = sides[i];
    consider(a.normal * shortfall(a));
    for (size_t j = 0; j < i; ++j) {
      const HalfSpace& b = sides[j];
      const Vec3d crease = cross(a.normal, b.normal);
      const double spread = dot(crease, crease);
      if (spread < kParallel) continue;
      const Vec3d toCrease =
          (cross(b.normal, crease) * shortfall(a) + cross(crease, a.normal) * shortfall(b)) /
          spread;
      consider(toCrease);
      for (const HalfSpace& c : sides.first(j))
        if (const double rate = dot(c.normal, crease); rate * rate > kParallel)
          consider(toCrease + crease * ((shortfall(c) - dot(c.normal, toCrease)) / rate));
    }
  }
  if (!best) return {};
  return wish + *best;
}

}  // namespace warren

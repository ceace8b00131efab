#include "runtime/character/footing.hpp"

#include "runtime/character/constraints.hpp"
#include "runtime/character/steps.hpp"

namespace warren {
namespace {

/// Three surfaces can hold a body. Curved ones may need a second look.
constexpr int kMaxSupports = 6;

}  // namespace

// The way that the body would slip is found by adding, one at a time, the surface that most opposes
// it. What that way lacks of straight down is the push of them all together (Moreau's
// decomposition), and stands for the normal of the ground.
std::optional<Footing> footingAt(const CharacterBody& body, Vec3d position) {
  Constraints supports;
  Vec3d slip = -kUp;
  for (int count = 0; count < kMaxSupports; ++count) {
    auto touch = body.feel(position, normalise(slip));
    if (!touch) break;
    if (body.isWalkable(touch->normal)) return Footing{*touch};
    const auto tread = touch->normal.y > 0 ? findTread(body, position, *touch) : std::nullopt;
    if (tread) return Footing{*tread, true};
    supports.add(touch->normal);
    slip = supports.nearestTo(-kUp).value_or(Vec3d{});
    touch->normal = normalise(slip + kUp);
    if (body.isWalkable(touch->normal)) return Footing{*touch};
  }
  return {};
}

}  // namespace warren

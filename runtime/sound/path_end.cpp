#include "runtime/sound/path_end.hpp"

#include "runtime/collision/query.hpp"

namespace warren {
namespace {

/// An end that is further than this many metres from the air is not heard.
constexpr float kDeepestEnd = 2;
/// A side counts as about the nearest if it is at most this many times as far.
constexpr float kAboutAsNear = 1.25F;

/// The axes, and then the diagonals. Up is first, since most ends on a surface are on the floor.
constexpr float kDiagonal = 0.57735F;
Vec3 probeDirection(uint32_t index) {
  auto signOfBit = [&](uint32_t bit) { return (index & bit) == 0 ? 1.0F : -1.0F; };
  if (index >= 6) return Vec3{signOfBit(2), signOfBit(1), signOfBit(4)} * kDiagonal;
  Vec3 direction;
  direction[int(index / 2 + 1) % 3] = signOfBit(1);
  return direction;
}

/// Goes from a point to the first chamber in one direction. The mouth is at the last wall on the
/// way, or at the point itself if there is none.
std::optional<Mouth> probe(const SoundGraph& graph, Mouth mouth, Vec3 direction) {
  constexpr float kStep = 0.125F;
  const Vec3 point = mouth.position;
  for (int step = 1; mouth.chamber == kNone; ++step) {
    if (float(step - 2) * kStep > kDeepestEnd) return {};
    mouth.anchor = graph.districts.clamp(point + direction * (float(step) * kStep));
    mouth.chamber = graph.districts.chamberAt(mouth.anchor);
  }
  const auto hit = graph.walls.firstHit(mouth.anchor, point - direction * mouth.tolerance);
  if (!hit) return mouth;
  // A point on a face is in the air at its front.
  const float depth = distance(point, hit->point);
  if (hit->front && depth <= mouth.tolerance) return mouth;
  mouth.position = hit->point + direction * mouth.tolerance;
  mouth.depth = depth + mouth.tolerance;
  return mouth;
}

}  // namespace

PathEnd::PathEnd(const SoundGraph& graph, Vec3 point) {
  constexpr float kLeastTolerance = 2e-3F;
  if (!isInRange(point)) return;
  const Mouth itself{point, std::max(kLeastTolerance, 4 * contactTolerance(point)), 0,
                     graph.districts.clamp(point), graph.districts.chamberAt(point)};
  float nearest = kDeepestEnd;
  for (uint32_t index = 0; index < kMostMouths; ++index) {
    const auto mouth =
        itself.chamber != kNone ? itself : probe(graph, itself, probeDirection(index));
    if (!mouth || mouth->depth > kDeepestEnd) continue;
    if (mouth->depth == 0) count_ = 0;
    mouths_[count_++] = *mouth;
    if (mouth->depth == 0) return;
    nearest = std::min(nearest, mouth->depth);
  }
  size_t kept = 0;
  for (const Mouth& mouth : mouths())
    if (mouth.depth <= nearest * kAboutAsNear) mouths_[kept++] = mouth;
  count_ = kept;
}

}  // namespace warren

// Among flat faces, a shortest way is straight but where it bends round an edge that juts into the
// air. Finding the very points is NP-hard, so the edges are sampled, as in Papadimitriou, "An
// algorithm for shortest-path motion in three dimensions" (1985). A way through the nearest sample
// is longer by about the square of the miss over the length of its legs.
//
// Rays tell whether an edge juts, so the mesh need not be welded, and its parts may overlap.
#include "runtime/sound/waypoints.hpp"

#include <unordered_map>

#include "runtime/level/tree_walk.hpp"

namespace warren {
namespace {

/// The pitch is the spacing of waypoints along an edge, in metres. When a waypoint goes out of
/// sight, a sound's distance steps by about that at most.
constexpr float kFinestPitch = 0.3F, kCoarsestPitch = 3.2F;
/// A level gets the finest pitch that gives it about this many waypoints at most, which keeps a
/// search within a frame's budget.
constexpr float kWantedWaypoints = 2400;
/// A level that has more than this at the coarsest pitch is sampled as if it were smaller.
constexpr size_t kMostWaypoints = 8192;

/// Relief that is fewer metres deep than this, such as a skirting board or the joints of a floor,
/// gets no waypoints, and edges that lie closer together share theirs.
constexpr float kLeastRelief = 0.3F;
/// A waypoint stands off its edge by this share of the least relief, since a leg between neighbours
/// on a curved wall must clear the bulge between them.
constexpr float kStandoff = 0.125F;
/// The cosine within which two edges face the same way.
constexpr float kSameWay = 0.9F;

class EdgeSampler {
 public:
  EdgeSampler(const LevelData& level, const Walls& walls, float pitch, float relief)
      : level_(level), walls_(walls), pitch_(pitch), relief_(relief) {}

  /// Samples every edge of the walls, but gives up once it has too many waypoints.
  std::vector<Waypoint> run() && {
    walls_.forEach([&](const std::array<Vec3, 3>& corners) {
      const Vec3 normal = normalise(cross(corners[1] - corners[0], corners[2] - corners[0]));
      for (size_t i = 0; i < 3 && normal != Vec3{}; ++i)
        sampleEdge(corners[i], corners[(i + 1) % 3], normal);
      return waypoints_.size() <= kMostWaypoints;
    });
    return std::move(waypoints_);
  }

 private:
  void sampleEdge(Vec3 start, Vec3 end, Vec3 normal) {
    // In a fine mesh, short edges are passed over until their lengths add up to enough.
    const float size = distance(start, end);
    unsampled_ += size;
    if (!(unsampled_ >= relief_ / 2)) return;
    unsampled_ = 0;
    const Vec3 outward = normalise(cross(end - start, normal));
    const float count = std::ceil(std::min(size / pitch_, float(kMostWaypoints)));
    for (int sample = 0; float(sample) < count; ++sample)
      for (const Vec3 side : {normal, -normal})
        consider(pointAlong(start, end, (float(sample) + 0.5F) / count), side, outward);
  }

  /// Adds a waypoint at a point of an edge, if that juts. A ray from before the face and past the
  /// edge finds the next face. An edge that is
  /// sharper than a right angle gets a waypoint from each of its faces.
  void consider(Vec3 point, Vec3 normal, Vec3 outward) {
    constexpr float kLeastTurn = 2e-3F;  // a sine; less is the rounding of a flat wall
    constexpr float kSlackOfCorner = 0.1F;
    constexpr float kSlackOfCurve = 0.4F;  // reaches the next waypoint round it
    constexpr float kCurved = 0.7F;        // the cosine between the faces

    const float standoff = kStandoff * relief_;
    const Vec3 position = point + (normal + outward) * standoff;
    const auto beyond = walls_.firstHit(position, position - normal * (2 * standoff));
    const Vec3 other = beyond ? beyond->normal : outward;
    const float turn = dot(other, outward);
    if (turn < kLeastTurn) return;
    const Vec3 onward = outward * dot(other, normal) - normal * turn;
    if (walls_.firstHit(position, position + onward * relief_) ||
        walls_.firstHit(position, position - outward * relief_))
      return;

    const uint32_t cell = locateCell(level_, position);
    if (cell == kNone || (level_.cells[cell].flags & format::Cell::kSeesEverything) != 0) return;
    const float slack = dot(normal, other) > kCurved ? kSlackOfCurve : kSlackOfCorner;
    const Waypoint waypoint{position, {normal, other}, slack, cell};
    // The face must border on the same air.
    if (isCrowded(waypoint, cross(normal, outward)) ||
        walls_.firstHit(point + (normal - outward) * (standoff / 4), position))
      return;
    byPlace_.emplace(keyOf(position), uint32_t(waypoints_.size()));
    waypoints_.push_back(waypoint);
  }

  /// A hash of the cube that holds a point, in a grid of cubes that are one pitch wide.
  uint64_t keyOf(Vec3 point) const {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; ++axis)
      key = key * 2097143 + uint64_t(std::llround(point[axis] / pitch_));
    return key;
  }

  /// Whether a waypoint that faces the same way lies within the least relief of this one's edge,
  /// and under half a pitch along it.
  bool isCrowded(const Waypoint& waypoint, Vec3 along) const {
    auto facingOf = [](const Waypoint& at) { return normalise(at.normals[0] + at.normals[1]); };
    const float reach = 0.48F * pitch_;
    auto standsIn = [&](const auto& entry) {
      const Waypoint& other = waypoints_[entry.second];
      const Vec3 way = other.position - waypoint.position;
      return length(way) < reach && length(cross(way, along)) < relief_ &&
             dot(facingOf(other), facingOf(waypoint)) > kSameWay;
    };
    for (const float x : {-reach, reach})
      for (const float y : {-reach, reach})
        for (const float z : {-reach, reach}) {
          const auto [first, last] = byPlace_.equal_range(keyOf(waypoint.position + Vec3{x, y, z}));
          if (std::any_of(first, last, standsIn)) return true;
        }
    return false;
  }

  const LevelData& level_;
  const Walls& walls_;
  float pitch_, relief_;
  float unsampled_ = 0;  // the length of edge since the last sample
  std::vector<Waypoint> waypoints_;
  std::unordered_multimap<uint64_t, uint32_t> byPlace_;
};

}  // namespace

Waypoints findWaypoints(const LevelData& level, const Walls& walls) {
  constexpr float kGrowth = 1.5F;
  constexpr float kLargestScale = 1e4F;
  auto sample = [&](float pitch, float scale) {
    return Waypoints{EdgeSampler(level, walls, pitch * scale, kLeastRelief * scale).run(),
                     pitch * scale};
  };
  Waypoints found = sample(kCoarsestPitch, 1);
  if (const float share = float(found.byCell.size()) / kWantedWaypoints; share < 1 / kGrowth)
    found = sample(std::max(kCoarsestPitch * share, kFinestPitch), 1);
  for (float scale = 1; found.byCell.size() > kMostWaypoints && scale < kLargestScale;) {
    scale *= kGrowth;
    found = sample(kCoarsestPitch, scale);
  }
  std::ranges::stable_sort(found.byCell, {}, &Waypoint::cell);
  return found;
}

}  // namespace warren

// Among flat faces, a shortest way is straight but where it bends round an edge that juts into the
// air. Finding the very points is NP-hard, so the edges are sampled, as in Papadimitriou, "An
// algorithm for shortest-path motion in three dimensions" (1985). A way through the nearest sample
// is longer by about the square of the miss over the length of its legs.
//
// Rays tell whether an edge juts, so the mesh need not be welded, and its parts may overlap.
#include "runtime/sound/waypoints.hpp"

#include <unordered_map>

#include "runtime/shared/tree_walk.hpp"

namespace warren {
namespace {

/// In metres along an edge. The distance steps by less than this as a waypoint goes out of sight.
constexpr float kFinestSpacing = 0.6F;
/// A level with more gets them further apart. It bounds the time of the survey and of a search.
constexpr size_t kMostWaypoints = 16384;
/// Of the spacing. A leg between neighbours on a curved wall must clear the bulge between them.
constexpr float kStandoff = 1.0F / 16;
/// A waypoint stands for those within this share of the spacing that face the same way...
constexpr float kCrowding = 0.45F;
/// ...within this cosine.
constexpr float kSameWay = 0.9F;

class Survey {
 public:
  Survey(const LevelData& level, const Walls& walls, float spacing)
      : level_(level), walls_(walls), spacing_(spacing) {}

  /// Fails if there are too many.
  std::optional<std::vector<Waypoint>> run() && {
    walls_.forEach([&](const std::array<Vec3, 3>& corners) {
      const Vec3 normal = normalise(cross(corners[1] - corners[0], corners[2] - corners[0]));
      for (size_t i = 0; i < 3 && normal != Vec3{}; ++i)
        sampleEdge(corners[i], corners[(i + 1) % 3], normal);
      return waypoints_.size() <= kMostWaypoints;
    });
    if (waypoints_.size() > kMostWaypoints) return {};
    return std::move(waypoints_);
  }

 private:
  void sampleEdge(Vec3 start, Vec3 end, Vec3 normal) {
    // The edges of a fine mesh take turns.
    const float size = distance(start, end) / spacing_;
    unsampled_ += size;
    if (!(unsampled_ >= kCrowding / 2)) return;
    unsampled_ = 0;
    const Vec3 outward = normalise(cross(end - start, normal));
    const float count = std::ceil(std::min(size, float(kMostWaypoints)));
    for (int sample = 0; float(sample) < count; ++sample)
      for (const Vec3 side : {normal, -normal})
        consider(pointAlong(start, end, (float(sample) + 0.5F) / count), side, outward);
  }

  /// Feels its way from before the face, out past the edge, and then down. An edge that is sharper
  /// than a right angle gets a waypoint from each of its faces.
  void consider(Vec3 point, Vec3 normal, Vec3 outward) {
    constexpr float kLeastTurn = 2e-3F;  // a sine; less is the rounding of a flat wall
    constexpr float kSlackOfCorner = 0.1F;
    constexpr float kSlackOfCurve = 0.4F;  // reaches the next waypoint round it
    constexpr float kCurved = 0.7F;        // the cosine between the faces

    const float standoff = kStandoff * spacing_;
    const Vec3 position = point + (normal + outward) * standoff;
    const uint32_t cell = locateCell(level_, position);
    if (cell == kNone) return;
    const auto beyond = walls_.firstHit(position, position - normal * (2 * standoff));
    const Vec3 other = beyond ? beyond->normal : outward;
    if (dot(other, outward) < kLeastTurn) return;
    const float slack = dot(normal, other) > kCurved ? kSlackOfCurve : kSlackOfCorner;
    const Waypoint waypoint{position, {normal, other}, slack, cell};
    if (isCrowded(waypoint)) return;
    // The face must border on the same air.
    const Vec3 before = point + (normal - outward) * (standoff / 4);
    if (locateCell(level_, before) == kNone || walls_.firstHit(before, position)) return;
    byPlace_.emplace(keyOf(position), uint32_t(waypoints_.size()));
    waypoints_.push_back(waypoint);
  }

  /// Of the cube of a grid, as wide as a crowd.
  uint64_t keyOf(Vec3 point) const {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; ++axis)
      key = key * 2097143 + uint64_t(std::llround(point[axis] / (2 * kCrowding * spacing_)));
    return key;
  }

  bool isCrowded(const Waypoint& waypoint) const {
    auto facingOf = [](const Waypoint& at) { return normalise(at.normals[0] + at.normals[1]); };
    const float reach = kCrowding * spacing_;
    for (const float x : {-reach, reach})
      for (const float y : {-reach, reach})
        for (const float z : {-reach, reach})
          for (auto [entry, end] = byPlace_.equal_range(keyOf(waypoint.position + Vec3{x, y, z}));
               entry != end; ++entry)
            if (const Waypoint& other = waypoints_[entry->second];
                distance(other.position, waypoint.position) < reach &&
                dot(facingOf(other), facingOf(waypoint)) > kSameWay)
              return true;
    return false;
  }

  const LevelData& level_;
  const Walls& walls_;
  float spacing_;
  float unsampled_ = 0;  // the length of edge since the last sample, in spacings
  std::vector<Waypoint> waypoints_;
  std::unordered_multimap<uint64_t, uint32_t> byPlace_;
};

}  // namespace

std::vector<Waypoint> findWaypoints(const LevelData& level, const Walls& walls) {
  constexpr float kGrowth = 1.5F;
  constexpr int kMostTries = 32;
  float spacing = kFinestSpacing;
  for (int attempt = 0; attempt < kMostTries; ++attempt, spacing *= kGrowth) {
    if (auto waypoints = Survey(level, walls, spacing).run()) {
      std::ranges::stable_sort(*waypoints, {}, &Waypoint::cell);
      return *std::move(waypoints);
    }
  }
  return {};
}

}  // namespace warren

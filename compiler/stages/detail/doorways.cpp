// A door is one flat face: its leaf's outline, on the plane midway between the leaf's broad sides.
// From points along each edge we feel outward for the frame, and move that edge out to meet it. An
// edge with no frame near stays where it is, so a door never hides what lies beside it.
//
// A sliding leaf hangs in front of its wall, where its middle plane meets no frame. So other planes
// through the leaf are tried too, and those of the walls just before and behind it.
#include "compiler/stages/detail/doorways.hpp"

#include "compiler/stages/detail/opacity.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

static_assert(kDoorClearance < format::kDoorReach);

/// Two faces are parallel from this cosine on.
constexpr double kParallelToLeaf = 0.9999;

/// Behind a stop, a jamb may be this many metres from the leaf.
constexpr double kWidestRebate = 0.1;

using LeafTriangles = std::vector<std::array<Vec3d, 3>>;

HeightRange heightsOver(const Planed& plane, std::span<const Vec3d> points) {
  HeightRange heights;
  for (const Vec3d point : points) heights.add(plane.distanceTo(point));
  return heights;
}

/// Of the normals of a leaf's largest triangles, returns the one along which it is thinnest.
Vec3d thinnestWayThrough(const LeafTriangles& triangles, std::span<const Vec3d> points) {
  constexpr size_t kMostNormals = 32;
  std::vector<Vec3d> areas;
  for (const auto& corners : triangles) areas.push_back(areaVector(corners));
  std::ranges::stable_sort(areas, {}, [](Vec3d area) { return -dot(area, area); });
  areas.resize(std::min(areas.size(), kMostNormals));
  Vec3d best{1, 0, 0};
  double thinnest = Boundsd::kFar;
  for (const Vec3d area : areas) {
    const Vec3d normal = normalise(area);
    const auto [low, high] = heightsOver({normal, 0}, points);
    if (normal == Vec3d{} || high - low >= thinnest) continue;
    thinnest = high - low;
    best = normal;
  }
  return best;
}

/// Weighs the broad sides by their area, so that a handle hardly moves the plane.
Planed middlePlaneOf(const LeafTriangles& triangles, std::span<const Vec3d> points) {
  const Planed first = Planed::fromNormal(thinnestWayThrough(triangles, points), points[0]);
  double weights = 0;
  double heights = 0;
  for (const auto& corners : triangles) {
    const double weight = std::abs(dot(areaVector(corners), first.normal));
    weights += weight;
    heights += weight * first.distanceTo(middleOf(corners));
  }
  return weights > 0 ? widened(first, -heights / weights) : first;
}

class DoorFitter {
 public:
  DoorFitter(const Geometry& geometry, uint32_t door, const LeafTriangles& triangles)
      : geometry_(geometry), door_(door), reach_(kDoorClearance + geometry.tolerances.gap) {
    for (const auto& corners : triangles) std::ranges::copy(corners, back_inserter(points_));
    middle_ = middlePlaneOf(triangles, points_);
    thickness_ = heightsOver(middle_, points_);
  }

  Doorway fit() const {
    Trial best = tryPlane(middle_);
    if (best.looseLength > 0) {
      for (const Planed& plane : otherPlanes()) {
        if (Trial trial = tryPlane(plane); trial.looseLength < best.looseLength) {
          best = std::move(trial);
          best.doorway.hasClearance = true;
        }
        if (best.looseLength == 0) break;
      }
    }
    best.doorway.widestGap = widestOf(best.looseSpots);
    return best.doorway;
  }

  Vec3d normal() const { return middle_.normal; }

 private:
  /// A point on the outline, and the way out from it.
  struct Spot {
    Vec3d point, outward;
  };

  struct FrameHit {
    double distance;  ///< The true distance is at most a gap more.
    uint32_t triangle;
  };

  struct Trial {
    Doorway doorway;
    std::vector<Spot> looseSpots;  ///< These have no frame within the clearance.
    double looseLength = 0;        ///< They stand for this many metres of the outline.
  };

  /// Finds the frame, or another leaf, within `limit` metres of a spot.
  std::optional<FrameHit> feelFrom(const Spot& spot, double limit) const {
    const Tracer& tracer = geometry_.tracer;
    const double gap = geometry_.tolerances.gap;
    std::optional<FrameHit> found;
    if (const auto hit =
            tracer.firstHit(spot.point - spot.outward * gap, spot.point + spot.outward * limit)) {
      limit = hit->t * (limit + gap) - gap;
      found = {limit, hit->triangle};
    }
    // A ray meets no door, and no wall that is a sheet in the ray's own plane.
    for (int step = 0; 2 * gap * step < limit - gap; ++step) {
      uint32_t least = kNone;
      tracer.forEachNear(spot.point + spot.outward * (2 * gap * step), gap, [&](uint32_t triangle) {
        if (geometry_.mesh.seals(triangle) || isOfOtherDoor(triangle))
          least = std::min(least, triangle);
      });
      if (least != kNone) return FrameHit{2 * gap * step, least};
    }
    return found;
  }

  bool isOfOtherDoor(uint32_t triangle) const {
    const uint32_t door = geometry_.mesh.surfaceOf(triangle).door;
    return door != kNone && door != door_;
  }

  /// Whether the frame lies close before or behind a point beside the leaf, as a door's stop does.
  bool isBeforeStop(Vec3d point) const {
    const Vec3d middle = middle_.project(point);
    return geometry_.tracer
        .firstHit(middle + middle_.normal * (thickness_.low - reach_),
                  middle + middle_.normal * (thickness_.high + reach_))
        .has_value();
  }

  /// Finds the frame within the clearance, or further off if a stop covers the rest of the way.
  std::optional<FrameHit> frameAt(const Spot& spot) const {
    const double limit = reach_ + geometry_.tolerances.gap;
    if (const auto hit = feelFrom(spot, limit)) return hit;
    if (!isBeforeStop(spot.point + spot.outward * kDoorClearance)) return {};
    const auto hit = feelFrom(spot, kWidestRebate);
    const bool isCovered =
        hit && isBeforeStop(spot.point + spot.outward * ((kDoorClearance + hit->distance) / 2));
    return isCovered ? hit : std::nullopt;
  }

  /// Returns how far an edge must move out at a spot, or nothing if it meets no frame there.
  std::optional<double> growthAt(const Spot& spot, Vec3d centre, Doorway& doorway) const {
    const Tolerances& tolerances = geometry_.tolerances;
    if (const auto hit = frameAt(spot)) {
      doorway.frame.push_back(hit->triangle);
      if (geometry_.tracer.isNear(spot.point, tolerances.sliver, hit->triangle)) return 0;
      // Two leaves meet halfway.
      return hit->distance / (isOfOtherDoor(hit->triangle) ? 2 : 1) + 2 * tolerances.gap;
    }
    // The leaf may reach into its frame.
    const auto jamb = geometry_.tracer.firstHit(centre, spot.point);
    if (!jamb) return {};
    doorway.frame.push_back(jamb->triangle);
    return 0;
  }

  Trial tryPlane(const Planed& plane) const {
    constexpr double kSpotsInMetre = 5;
    constexpr double kMostSpotsOnEdge = 32;
    // The margin gives even a door that is a mere line an outline with an area.
    const Polygon leaf = enclosingPolygon(points_, plane, geometry_.tolerances.onPlane * 100);
    Polygon grown = enclosingPolygon(points_, plane, reach_ + kWidestRebate);
    Trial trial;
    for (size_t edge = 0; edge < leaf.size(); ++edge) {
      const Planed side = edgePlane(leaf, plane.normal, edge);
      const Vec3d end = leaf[(edge + 1) % leaf.size()];
      const double length = distance(leaf[edge], end);
      const int spots = int(std::min(kMostSpotsOnEdge, 2 + length * kSpotsInMetre));
      double growth = 0;
      for (int index = 0; index < spots; ++index) {
        const Spot spot{pointAlong(leaf[edge], end, (index + 0.5) / spots), -side.normal};
        if (const auto needed = growthAt(spot, middleOf(leaf), trial.doorway)) {
          growth = std::max(growth, *needed);
        } else {
          trial.looseSpots.push_back(spot);
          trial.looseLength += length / spots;
        }
      }
      clip(grown, widened(side, growth));
      if (growth > 0) trial.doorway.hasClearance = true;
    }
    trial.doorway.plane = plane;
    trial.doorway.outline = trial.doorway.hasClearance ? grown : leaf;
    return trial;
  }

  /// Returns the planes to try besides the middle one, nearest to that first.
  std::vector<Planed> otherPlanes() const {
    constexpr size_t kMostPlanes = 12;
    const auto [low, high] = thickness_;
    std::vector<double> heights;
    for (const double share : {0.1, 0.3, 0.7, 0.9}) heights.push_back(low + (high - low) * share);

    std::vector<uint32_t> nearby;
    geometry_.tracer.findTriangles(boundsOf(points_).grown(reach_), {}, 0, nearby);
    for (const uint32_t triangle : nearby) {
      const double height = middle_.distanceTo(middleOf(geometry_.cornersOf(triangle)));
      if (geometry_.mesh.seals(triangle) && height > low - reach_ && height < high + reach_ &&
          std::abs(dot(geometry_.normalOf(triangle), middle_.normal)) > kParallelToLeaf)
        heights.push_back(height);
    }
    std::ranges::sort(heights, {},
                      [](double height) { return std::pair(std::abs(height), height); });

    std::vector<Planed> planes;
    for (const double height : heights) {
      const Planed plane = widened(middle_, -height);
      auto isSame = [&](const Planed& other) {
        return std::abs(other.offset - plane.offset) < geometry_.tolerances.joinPlane;
      };
      if (planes.size() < kMostPlanes && !isSame(middle_) && std::ranges::none_of(planes, isSame))
        planes.push_back(plane);
    }
    return planes;
  }

  std::optional<Doorway::Gap> widestOf(std::span<const Spot> looseSpots) const {
    if (looseSpots.empty()) return {};
    // Feeling goes in steps of the gap, so this keeps their count bounded.
    constexpr double kMostGaps = 1000;
    const double limit =
        std::min(length(boundsOf(points_).size()), kMostGaps * geometry_.tolerances.gap);
    Doorway::Gap widest{looseSpots[looseSpots.size() / 2].point, {}};
    for (const Spot& spot : looseSpots)
      if (const auto hit = feelFrom(spot, limit); hit && hit->distance > widest.width.value_or(0))
        widest = {spot.point + spot.outward * (hit->distance / 2), hit->distance};
    return widest;
  }

  const Geometry& geometry_;
  uint32_t door_;
  double reach_;  ///< This is the clearance, with room for rounding.
  std::vector<Vec3d> points_;
  Planed middle_;
  HeightRange thickness_;  ///< The leaf lies between these heights over its middle plane.
};

}  // namespace

std::vector<Doorway> fitDoors(const Geometry& geometry) {
  const Mesh& mesh = geometry.mesh;
  std::vector<LeafTriangles> leaves(mesh.doorObjects.size());
  std::vector<LeafTriangles> opaque(leaves.size());
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const format::Surface& surface = mesh.surfaceOf(triangle);
    if (surface.door == kNone) continue;
    leaves[surface.door].push_back(geometry.cornersOf(triangle));
    if ((surface.flags & format::Surface::kClear) == 0)
      opaque[surface.door].push_back(geometry.cornersOf(triangle));
  }

  std::vector<Doorway> doorways(leaves.size());
  parallelFor(doorways.size(), [&](uint32_t door) {
    const DoorFitter fitter(geometry, door, leaves[door]);
    doorways[door] = fitter.fit();
    doorways[door].isOpaque =
        coversOutline(opaque[door], leaves[door], fitter.normal(), kDoorClearance);
  });
  return doorways;
}

}  // namespace warren

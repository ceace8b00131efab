// A shape overlaps a volume while it touches one of the facets, or has its centre inside. A convex
// shape that moves in a line touches a facet for one stretch of time. Between those stretches it is
// wholly inside or wholly outside, so one point tells which. A facet within the volume, as between
// two brushes, therefore makes no crossing.
#include "warren/volumes.hpp"

#include <cassert>

#include "common/slabs.hpp"
#include "common/volume_grid.hpp"
#include "runtime/collision/probe.hpp"
#include "runtime/volumes/volume_shape.hpp"

namespace warren {
namespace {

using FacetCorners = std::array<Vec3, 3>;

/// A shape is taken to be this many metres smaller, so that one that stops flush with a facet, as
/// on a grid, is plainly clear of it both as that move ends and as the next begins.
constexpr double kShrinkage = 3.7e-5;

/// The space that a moving shape passes through, in the level's coordinates.
class Trail {
 public:
  Trail(const Probe& probe, const Shape& shape, Vec3d motion)
      : start_(probe.inLevel),
        motion_(probe.tree.pose ? probe.tree.pose->directionToLevel(motion) : motion) {
    const std::optional<Pose>& pose = probe.tree.pose;
    const double reach = pose ? pose->lengthToLevel(length(shape.half)) : 0;
    const float radius = pose ? pose->lengthToLevel(shape.radius) : shape.radius;
    half_ = pose ? Vec3d{reach, reach, reach} : absolute(Vec3d(shape.half));
    half_ += Vec3d{1, 1, 1} * (radius + toleranceAt(Vec3(start_)));
  }

  Vec3d centreAt(double t) const { return start_ + motion_ * t; }

  Bounds bounds() const {
    Boundsd box{start_ - half_, start_ + half_};
    box.add({centreAt(1) - half_, centreAt(1) + half_});
    return Bounds(box);
  }

  /// Whether the shape may meet a box between two times.
  bool meets(const Bounds& box, double first, double last) const {
    const Boundsd reach{Vec3d(box.min) - half_, Vec3d(box.max) + half_};
    return !timesInBox(reach, start_, motion_, {first, last}).empty();
  }

 private:
  Vec3d start_, motion_, half_;
};

/// When a shape begins or ceases to touch a facet.
struct FacetImpact {
  Impact impact;
  Corners facet;
};

/// One shape on its way past one volume.
template <class Exact>
class Passage {
 public:
  Passage(const Probe& probe, const Trail& trail, const Exact& shape, Vec3d motion, uint32_t volume)
      : probe_(probe),
        trail_(trail),
        shape_(shape),
        motion_(motion),
        volume_(volume),
        volumeShape_(probe.tree.level, volume) {}

  bool startsInside() const {
    return volumeShape_.holds(trail_.centreAt(0)) ||
           volumeShape_.anyFacet(
               [&](const Bounds& box) { return trail_.meets(box, 0, 0); },
               [&](const FacetCorners& facet) { return touches(probe_.see(facet), 0); });
  }

  /// Calls `take(crossing)` for each crossing, earliest first.
  template <class Taker>
  void forEachCrossing(Taker take) const {
    bool isInside = startsInside();
    // From outside it starts before time 0, so that a touch that begins at 0 is a crossing.
    for (double now = isInside ? 0 : -1;;) {
      std::optional<FacetImpact> last;
      while (const auto end = lastEndOfTouchAt(now)) {
        last = end;
        now = end->impact.t;
        if (now >= 1) return;
      }
      if (isInside && last && !volumeShape_.holds(trail_.centreAt(now))) {
        take(describe(*last, false));
        isInside = false;
      }
      const auto next = firstTouchAfter(now);
      if (!next) return;
      assert(next->impact.t > now);
      now = next->impact.t;
      // A graze that takes no time is no crossing.
      if (!isInside && lastEndOfTouchAt(now)) {
        take(describe(*next, true));
        isInside = true;
      }
    }
  }

 private:
  bool touches(const Corners& facet, double t) const {
    return separate(shape_, seenFrom(facet, motion_ * t)).depth > 0;
  }

  std::optional<Impact> startOfTouch(const Corners& facet) const {
    return touches(facet, 0) ? Impact{0, {}} : firstImpact(shape_, facet, motion_, 1);
  }

  /// When the shape ceases to touch a facet, which is when it would begin to on the way back.
  std::optional<Impact> endOfTouch(const Corners& facet) const {
    if (touches(facet, 1)) return Impact{1, {}};
    auto impact = firstImpact(shape_, seenFrom(facet, motion_), -motion_, 1);
    if (impact) impact->t = 1 - impact->t;
    return impact;
  }

  std::optional<FacetImpact> firstTouchAfter(double now) const {
    std::optional<FacetImpact> first;
    volumeShape_.anyFacet(
        [&](const Bounds& box) { return trail_.meets(box, now, first ? first->impact.t : 1); },
        [&](const FacetCorners& facet) {
          const Corners seen = probe_.see(facet);
          const auto start = startOfTouch(seen);
          if (start && start->t > now && (!first || start->t < first->impact.t))
            first = {*start, seen};
          return false;
        });
    return first;
  }

  /// The facet that the shape leaves last, among those that it touches now and goes on touching.
  std::optional<FacetImpact> lastEndOfTouchAt(double now) const {
    std::optional<FacetImpact> last;
    volumeShape_.anyFacet([&](const Bounds& box) { return trail_.meets(box, now, now); },
                          [&](const FacetCorners& facet) {
                            const Corners seen = probe_.see(facet);
                            const auto start = startOfTouch(seen);
                            if (!start || start->t > now) return false;
                            const auto end = endOfTouch(seen);
                            if (end && end->t > (last ? last->impact.t : now)) last = {*end, seen};
                            return false;
                          });
    return last;
  }

  VolumeCrossing describe(const FacetImpact& touch, bool enters) const {
    const Vec3d centre = motion_ * touch.impact.t;
    const Vec3d point = contactPoint(grown(shape_, toleranceAt(Vec3(probe_.position))),
                                     seenFrom(touch.facet, centre));
    return {volume_, float(touch.impact.t), Vec3(probe_.position + centre + point),
            withoutNegativeZeros(Vec3(normalise(touch.impact.normal))), enters};
  }

  const Probe& probe_;
  const Trail& trail_;
  const Exact& shape_;
  Vec3d motion_;
  uint32_t volume_;
  VolumeShape volumeShape_;
};

/// Calls `visit(volume)` once for each volume whose bounds may touch a box.
template <class Visitor>
void forEachVolumeNear(const LevelData& level, const Bounds& box, Visitor visit) {
  if (level.volumeGrid.empty()) return;
  const format::VolumeGrid& grid = level.volumeGrid[0];
  const Cube low = cubeAt(grid, box.min);
  const Cube high = cubeAt(grid, box.max);
  const size_t cubes = (high[0] - low[0] + 1) * (high[1] - low[1] + 1) * (high[2] - low[2] + 1);
  if (cubes > level.volumes.size()) {
    for (uint32_t volume = 0; volume < level.volumes.size(); ++volume) visit(volume);
    return;
  }
  // Each volume is visited in the first cube that it shares with the box.
  forEachCube(low, high, [&](Cube cube) {
    for (const uint32_t volume :
         format::slice(level.cubeVolumes, level.cubes[indexOf(grid, cube)])) {
      const auto [x, y, z] = cubeAt(grid, VolumeShape(level, volume).bounds().min);
      if (cube == Cube{std::max(x, low[0]), std::max(y, low[1]), std::max(z, low[2])})
        visit(volume);
    }
  });
}

/// Calls `visit(volume, passage)` for each volume that the shape may meet.
template <class Visitor>
void forEachPassage(const Collider& collider, const Shape& shape, Vec3 from, Vec3 to,
                    uint32_t layers, Visitor visit) {
  if (!isInRange(from) || !isInRange(to) || !isUsable(shape)) return;
  const PlacedBvh placed(collider, {});
  const Probe probe(placed, Vec3d(from));
  const Shape thick = thickened(shape, toleranceAt(from));
  const Vec3d motion = Vec3d(to) - Vec3d(from);
  const Trail trail(probe, thick, motion);
  withExactShape(thick, [&](const auto& whole) {
    const auto exact = grown(whole, -kShrinkage);
    forEachVolumeNear(probe.tree.level, trail.bounds(), [&](uint32_t volume) {
      if ((probe.tree.level.volumes[volume].layers & layers) != 0 &&
          trail.meets(VolumeShape(probe.tree.level, volume).bounds(), 0, 1))
        visit(volume, Passage(probe, trail, exact, motion, volume));
    });
  });
}

}  // namespace

Written volumesAt(const Collider& collider, Vec3 point, std::span<uint32_t> volumes,
                  uint32_t layers) {
  const LevelData& level = dataOf(collider);
  const Vec3 local =
      collider.placement ? Vec3(Pose(*collider.placement).pointToLevel(Vec3d(point))) : point;
  Written written;
  if (level.volumeGrid.empty() || !isInRange(local)) return written;
  const size_t cube = indexOf(level.volumeGrid[0], cubeAt(level.volumeGrid[0], local));
  for (const uint32_t volume : format::slice(level.cubeVolumes, level.cubes[cube])) {
    if ((level.volumes[volume].layers & layers) == 0) continue;
    // The volume is written either way, to spare a branch that cannot be predicted.
    const bool holds = VolumeShape(level, volume).holds(local);
    if (written.count < volumes.size()) {
      volumes[written.count] = volume;
      written.count += size_t(holds);
    } else if (holds) {
      written.truncated = true;
    }
  }
  return written;
}

Written volumesAt(const Collider& collider, const Shape& shape, Vec3 position,
                  std::span<uint32_t> volumes, uint32_t layers) {
  Written written;
  forEachPassage(collider, shape, position, position, layers,
                 [&](uint32_t volume, const auto& passage) {
                   if (passage.startsInside()) insertSorted(volumes, written, volume, std::less());
                 });
  return written;
}

Written crossVolumes(const Collider& collider, const Shape& shape, Vec3 from, Vec3 to,
                     std::span<VolumeCrossing> crossings, uint32_t layers) {
  Written written;
  if (from == to) return written;
  forEachPassage(collider, shape, from, to, layers, [&](uint32_t, const auto& passage) {
    passage.forEachCrossing([&](const VolumeCrossing& crossing) {
      insertSorted(crossings, written, crossing,
                   [](const VolumeCrossing& a, const VolumeCrossing& b) {
                     return std::pair(a.t, a.volume) < std::pair(b.t, b.volume);
                   });
    });
  });
  return written;
}

}  // namespace warren

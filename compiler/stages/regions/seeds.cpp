#include "compiler/stages/regions/seeds.hpp"

#include <fmt/format.h>

#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

Lookout lookFrom(const Space& space, Vec3d point) {
  return {{point, space.tree.leafAt(point)}, space.tracer.lookAround(point)};
}

}  // namespace

Lookout placeSeed(const Space& space, Vec3d levelPoint) {
  const Vec3d point = space.frame.in(levelPoint);
  const double gap = space.tolerances.gap;
  if (!space.tracer.isNear(point, gap, seals)) return lookFrom(space, point);
  std::vector<Lookout> nearby;
  for (int corner = 0; corner < 8; ++corner) {
    auto sign = [&](int bit) { return (corner & bit) == 0 ? 1.0 : -1.0; };
    nearby.push_back(lookFrom(space, point + Vec3d{sign(1), sign(2), sign(4)} * (4 * gap)));
  }
  return std::ranges::max(nearby, {},
                          [](const Lookout& l) { return l.seen.fronts - l.seen.backs; });
}

std::vector<Lookout> surveyRooms(const Space& space, const LeafGraph& graph,
                                 const std::function<bool(uint32_t leaf)>& wanted) {
  constexpr uint32_t kPieces = 256;
  const std::vector<uint32_t> groups = space.tree.groupLeaves(graph.outside() / kPieces);
  std::vector<uint32_t> largest;
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    if (!wanted(leaf)) continue;
    if (largest.empty() || groups[largest.back()] != groups[leaf]) largest.push_back(leaf);
    if (graph.leaves[leaf].volume > graph.leaves[largest.back()].volume) largest.back() = leaf;
  }
  std::vector<Lookout> lookouts(largest.size());
  parallelFor(largest.size(), [&](uint32_t index) {
    const Vec3d middle(graph.leaves[largest[index]].middle);
    lookouts[index] = {{middle, largest[index]}, space.tracer.lookAround(middle)};
  });
  std::erase_if(lookouts, [&](const Lookout& lookout) {
    // A sliver behind a moved face is solid, though its middle sees the room.
    return lookout.seen.medianDistance < space.tolerances.roomSize ||
           space.tracer.isNear(lookout.seed.point, space.tolerances.gap, seals);
  });
  return lookouts;
}

Warning backFaceWarning(const Space& space, const Lookout& given) {
  return {"seed-sees-back-faces",
          fmt::format("a seed sees back faces in {:.0f}% of directions, so it is inside a solid or "
                      "the level is inside out; move it into open space, or flip the faces with "
                      "--flip-winding",
                      100 * given.seen.backs),
          {},
          space.frame.out(given.seed.point)};
}

std::optional<Warning> insideOutWarning(const Space& space, const LeafGraph& graph) {
  double amidBacks = 0;
  double amidFronts = 0;
  std::optional<Lookout> roomiest;
  auto isRoomy = [&](uint32_t index) {
    const Leaf& leaf = graph.leaves[index];
    return 6 * leaf.volume > leaf.surface * space.tolerances.roomSize;
  };
  for (const Lookout& lookout : surveyRooms(space, graph, isRoomy)) {
    const double volume = graph.leaves[lookout.seed.leaf].volume;
    if (lookout.seen.fronts > 0.7) amidFronts += volume;
    if (lookout.seen.backs < 0.8) continue;
    amidBacks += volume;
    if (!roomiest || lookout.seen.medianDistance > roomiest->seen.medianDistance)
      roomiest = lookout;
  }
  // A crate or a lift is all back faces inside too, but has no room to stand in.
  const Vec3d size = space.mesh.bounds.size();
  if (!roomiest || roomiest->seen.medianDistance < 3 * space.tolerances.roomSize ||
      amidBacks < 10 * amidFronts || amidBacks < size.x * size.y * size.z / 20)
    return {};
  return Warning{"inside-out",
                 "the level seems to be inside out: from its largest spaces, mostly back faces are "
                 "in sight; if it is, flip the faces with --flip-winding",
                 {},
                 space.frame.out(roomiest->seed.point)};
}

}  // namespace warren

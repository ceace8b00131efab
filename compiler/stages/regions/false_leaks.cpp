// Two faces that were moved onto shared planes can leave a crack between them. Covers close it, but
// once in many thousands of faces a leaf threads it lengthwise, and joins the air to the solid.
#include <set>

#include "compiler/stages/regions/leaks.hpp"
#include "compiler/stages/regions/path_finder.hpp"

namespace warren {
namespace {

/// Whether the true triangles let a line of links lead from `start`, through `leaf`, to a wide one
/// or to a seed.
bool leadsToOpenSpace(const Space& space, const LeafGraph& graph, const Air& air,
                      const PathFinder& paths, const Link& start, uint32_t leaf) {
  std::vector<std::pair<const Link*, uint32_t>> pending = {{&start, leaf}};
  std::set<uint32_t> passed;
  while (!pending.empty()) {
    const auto [entrance, entered] = pending.back();
    pending.pop_back();
    if (entered == graph.outside()) return true;
    for (const Seed& seed : air.leakingSeeds)
      if (seed.leaf == entered && !space.tracer.isBlocked(Vec3d(entrance->middle), seed.point))
        return true;
    for (const uint32_t index : paths.linksOf(entered)) {
      const Link& exit = graph.links[index];
      if (passed.contains(index) ||
          space.tracer.isBlocked(Vec3d(entrance->middle), Vec3d(exit.middle)))
        continue;
      if (exit.area > space.tolerances.pinholeArea) return true;
      passed.insert(index);
      pending.emplace_back(&exit, exit.front == entered ? exit.back : exit.front);
    }
  }
  return false;
}

}  // namespace

bool closeFalseLeaks(const Space& space, LeafGraph& graph, const Air& air,
                     const std::vector<bool>& beyondHoles) {
  const std::vector<Link> cut = linksInHoles(graph, beyondHoles);
  if (cut.empty() || std::ranges::max(cut, {}, &Link::area).area > space.tolerances.pinholeArea)
    return false;

  const PathFinder paths(graph, [&](const Link& link) {
    return link.letsAirThrough() && !isInHole(link, beyondHoles);
  });
  for (const Link& link : cut)
    if (leadsToOpenSpace(space, graph, air, paths, link, link.front) &&
        leadsToOpenSpace(space, graph, air, paths, link, link.back))
      return false;
  std::erase_if(graph.links, [&](const Link& link) { return isInHole(link, beyondHoles); });
  return true;
}

}  // namespace warren

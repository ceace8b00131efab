#include "runtime/visibility/lister.hpp"

#include "common/surface_kinds.hpp"

namespace warren {

void Lister::start(RenderPass pass) {
  pass_ = pass;
  space_ = ListedSpace::Windows;
  lists.clear();
  potential_.clear();
  // The PVS has only the clusters that face a cell.
  if (pass == RenderPass::Shadow) potential_.addAll();

  // A level that was compiled for collision alone has no clusters, and cannot say what is hidden.
  if (level_.summary.contents != LevelContents::Collision) return;
  widenSpace(ListedSpace::WholeVolume);
  for (uint32_t index = 0; index < level_.surfaces.size(); ++index) {
    const format::Surface& surface = level_.surfaces[index];
    if (isDrawn(SurfaceKind(surface.kind)) && !isLeftOut(surface)) lists.addSurface(index);
  }
}

/// Adds those of a group's `clusters` that show, and returns whether any of them was new.
bool Lister::addGroup(uint32_t index, uint32_t clusters, const BoxCuller& culler) {
  const format::Group& group = level_.groups[index];
  const uint32_t wanted = clusters & potential_.of(group) & lists.unlistedClusters(index, group);
  if (wanted == 0 || isLeftOut(level_.surfaces[group.surface])) return false;
  const auto across = culler.planesAcross(toBounds(group.bounds));
  if (!across) return false;
  const ClusterTest test{.cullsBacks = pass_ == RenderPass::Camera,
                         .needsOnlyOne = lists.listing.grain != Grain::Triangles};
  const uint32_t visible =
      culler.visibleClusters(group, &level_.quads[group.firstQuad], wanted, *across, test);
  lists.addClusters(index, visible);
  return visible != 0;
}

void Lister::addThroughWindows(const CellFinder& finder) {
  for (const uint32_t cell : finder.firstCells()) potential_.add(cell);
  for (const auto [group, clusters] : format::slice(level_.cellGroups, level_.info[0].looseGroups))
    if (addGroup(group, clusters, finder.culler())) widenSpace(ListedSpace::WindowsAndLoose);

  BoxCuller window = finder.culler();
  for (const uint32_t cell : finder.cells()) {
    finder.narrowTo(cell, window);
    for (const auto [group, clusters] : format::slice(level_.cellGroups, level_.cells[cell].groups))
      addGroup(group, clusters, window);
  }
}

void Lister::addWholeVolume(const BoxCuller& culler) {
  widenSpace(ListedSpace::WholeVolume);
  potential_.addAll();
  for (uint32_t group = 0; group < level_.groups.size(); ++group) addGroup(group, ~0U, culler);
}

void Lister::addPvs(uint32_t cell) {
  if (cell == kNone) widenSpace(ListedSpace::WholeVolume);
  if (level_.info[0].looseGroups.count > 0) widenSpace(ListedSpace::WindowsAndLoose);
  potential_.add(cell);
  for (uint32_t index = 0; index < level_.groups.size(); ++index) {
    const format::Group& group = level_.groups[index];
    lists.addClusters(index, potential_.of(group) & lists.unlistedClusters(index, group));
  }
}

}  // namespace warren

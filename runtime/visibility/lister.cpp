#include "runtime/visibility/lister.hpp"

#include "common/box_tree.hpp"
#include "common/surface_kinds.hpp"
#include "runtime/visibility/list_runs.hpp"

namespace warren {

Lister::Lister(const LevelData& level)
    : lists(level),
      level_(level),
      hasTwoSidedProps_(format::knowsSides(level) &&
                        std::ranges::any_of(level.surfaces,
                                            [](const format::Surface& surface) {
                                              return format::isTwoSided(surface) &&
                                                     blocksSight(SurfaceKind(surface.kind));
                                            })),
      potential_(PvsUnion::ofClusters(level)) {}

void Lister::start(RenderPass pass, bool leavesOutParts) {
  enteredProps_ = {};
  pass_ = pass;
  leavesOutParts_ = leavesOutParts;
  space_ = ListedSpace::Windows;
  lists.clear();
  potential_.clear();
  // The PVS has only the clusters that face a cell.
  if (pass == RenderPass::Shadow) potential_.addAll();

  // A level that was compiled for collision alone has no clusters, and cannot say what is hidden.
  if (hasContents(level_.summary.contents, LevelContents::Visibility)) return;
  widenSpace(ListedSpace::WholeVolume);
  for (uint32_t index = 0; index < level_.surfaces.size(); ++index) {
    const format::Surface& surface = level_.surfaces[index];
    if (isDrawn(SurfaceKind(surface.kind)) && !isLeftOut(surface)) lists.addSurface(index);
  }
}

/// Adds those clusters of an entry that show, and returns whether any of them was new.
bool Lister::addGroup(format::CellGroup entry, const BoxCuller& culler) {
  const uint32_t index = entry.group();
  const format::Group& group = level_.groups[index];
  // The PVS has the backs of a closed prop only where they could be seen from outside it.
  const bool isInEnteredProp = hasTwoSidedProps_ && enteredProps_.overlaps(toBounds(group.bounds));
  const uint32_t potential = isInEnteredProp ? ~0U : potential_.wordFrom(group.firstCluster);
  const uint32_t wanted = entry.clusterBits & potential & lists.unlistedClusters(index, group);
  if (wanted == 0) return false;

  const format::Surface& surface = level_.surfaces[group.surface];
  const bool hasBacks = entry.isFromBehind() || isInEnteredProp || !format::knowsSides(level_);
  const bool drawsBacks = pass_ == RenderPass::Shadow || (hasBacks && format::isTwoSided(surface));
  if (isLeftOut(surface)) return false;
  const auto across = culler.planesAcross(toBounds(group.bounds));
  if (!across) return false;
  const ClusterTest test{.cullsBacks = !drawsBacks,
                         .needsOnlyOne = lists.listing.grain != Grain::Triangles};
  const uint32_t visible =
      culler.visibleClusters(group, &level_.quads[group.firstQuad], wanted, *across, test);
  lists.addClusters(index, visible);
  return visible != 0;
}

/// Returns the box round the props whose boxes touch an entrance.
Bounds Lister::propsAround(const Bounds& entrance) const {
  Bounds props;
  anyLeaf(
      level_.propBoxes, [&](const Bounds& box) { return box.overlaps(entrance); },
      [&](const format::BoxNode& leaf) {
        props.add(toBounds(leaf.bounds));
        return false;
      });
  return props;
}

void Lister::addThroughWindows(const CellFinder& finder) {
  for (const uint32_t cell : finder.firstCells()) potential_.add(cell);
  if (hasTwoSidedProps_) enteredProps_ = propsAround(finder.entrance());
  for (const format::CellGroup entry : format::slice(level_.cellGroups, level_.info[0].looseGroups))
    if (addGroup(entry, finder.culler())) widenSpace(ListedSpace::WindowsAndLoose);

  auto onlyCastsShadow = [&](format::CellGroup entry) {
    return entry.isFromBehind() &&
           !format::isTwoSided(level_.surfaces[level_.groups[entry.group()].surface]);
  };
  BoxCuller window = finder.culler();
  for (const uint32_t cell : finder.cells()) {
    finder.narrowTo(cell, window);
    forEachInShownRuns(
        level_.cellGroups, level_.cellGroupRuns, level_.cells[cell].groups,
        [&](const Bounds& box) { return window.mayShow(box); },
        [&](format::CellGroup entry) {
          if (pass_ == RenderPass::Shadow || !onlyCastsShadow(entry)) addGroup(entry, window);
        });
  }
}

void Lister::addAllRound(const AllRoundView& view) {
  for (const uint32_t cell : view.firstCells()) potential_.add(cell);
  // The PVS lacks the backs that are seen from inside a closed prop.
  if (hasTwoSidedProps_ && !propsAround(view.eyes()).empty()) potential_.addAll();
  auto add = [&](format::CellGroup entry) {
    const format::Group& group = level_.groups[entry.group()];
    if (isLeftOut(level_.surfaces[group.surface])) return;
    lists.addClusters(entry.group(), entry.clusterBits & potential_.wordFrom(group.firstCluster) &
                                         lists.unlistedClusters(entry.group(), group));
  };
  for (const format::CellGroup entry :
       format::slice(level_.cellGroups, level_.info[0].looseGroups)) {
    widenSpace(ListedSpace::WindowsAndLoose);
    add(entry);
  }
  for (const uint32_t cell : view.cells())
    for (const format::CellGroup entry :
         format::slice(level_.cellGroups, level_.cells[cell].groups))
      if (view.mayShowIn(cell, toBounds(level_.groups[entry.group()].bounds))) add(entry);
}

void Lister::addWholeVolume(CellFinder& finder) {
  finder.drawAntiportals(pass_);
  BoxCuller culler = finder.culler();
  finder.narrowToScreen(culler);
  widenSpace(ListedSpace::WholeVolume);
  potential_.addAll();
  for (uint32_t group = 0; group < level_.groups.size(); ++group)
    addGroup({group | format::CellGroup::kFromBehind, ~0U}, culler);
}

void Lister::addPvs(uint32_t cell) {
  if (cell == kNone) widenSpace(ListedSpace::WholeVolume);
  if (level_.info[0].looseGroups.count > 0) widenSpace(ListedSpace::WindowsAndLoose);
  potential_.add(cell);
  for (uint32_t index = 0; index < level_.groups.size(); ++index) {
    const format::Group& group = level_.groups[index];
    if (leavesOutParts_ && isLeftOut(level_.surfaces[group.surface])) continue;
    lists.addClusters(
        index, potential_.wordFrom(group.firstCluster) & lists.unlistedClusters(index, group));
  }
}

}  // namespace warren

// A view is found in three steps: the cells where sight begins, the window through which each other
// cell is seen, and the clusters of each cell that show in its window.
#include <utility>

#include "common/surface_kinds.hpp"
#include "runtime/level/tree_walk.hpp"
#include "runtime/visibility/answer.hpp"
#include "runtime/visibility/entry.hpp"
#include "runtime/visibility/pvs.hpp"
#include "runtime/visibility/traversal.hpp"
#include "runtime/volumes/region.hpp"

namespace warren {
namespace {

using format::TreeNode;

bool isSky(const format::Surface& surface) { return SurfaceKind(surface.kind) == SurfaceKind::Sky; }

}  // namespace

/// Every vector has room for the worst case from the start, so that no query allocates.
struct VisibleSet::State {
  explicit State(const LevelData& data)
      : level(data),
        hasSky(std::ranges::any_of(data.surfaces, isSky)),
        entries(data),
        traversal(data),
        potential(data),
        answer(data) {
    litCells.reserve(data.cells.size());
    isLit.resize(data.cells.size());
  }

  void reset(uint32_t cell, bool forLight) {
    viewer = cell < level.cells.size() ? cell : kNone;
    isForLight = forLight;
    showsLoose = showsWholeVolume = false;
    potential.clear();
    if (forLight) potential.add(kNone);
    answer.clear();
    // Such a level has no clusters, and cannot say what is hidden.
    if (level.summary.contents == LevelContents::Collision)
      for (uint32_t index = 0; const format::Surface& surface : level.surfaces) {
        if (isDrawn(SurfaceKind(surface.kind)) && !(forLight && isSky(surface)))
          answer.addSurface(index);
        ++index;
      }
  }

  void aim(const ViewVolume& volume) {
    screen = Screen(volume);
    culler = BoxCuller(volume, screen, !isForLight);
    traversal.clear();
    beginsInSolid = false;
  }

  /// From solid or the void, a renderer looks in through the backs of walls, which portals do not.
  void begin(const ViewVolume& volume, bool goesOnPastSolid) {
    entries.find(volume, [&](uint32_t leaf) {
      const uint32_t cell = leaf & TreeNode::kCellMask;
      beginsInSolid = beginsInSolid || (leaf & TreeNode::kSightOnly) != 0 ||
                      (level.cells[cell].flags & format::Cell::kSeesEverything) != 0;
      if (leaf != TreeNode::kSolid && !traversal.hasReached(cell)) {
        traversal.begin(cell, screen.whole());
        potential.add(cell);
      }
      return goesOnPastSolid || !beginsInSolid;
    });
  }

  bool showsSky(uint32_t cell, const BoxCuller& window) const {
    return std::ranges::any_of(format::slice(level.cellGroups, level.cells[cell].groups),
                               [&](const format::CellGroup& entry) {
                                 const format::Group& group = level.groups[entry.group];
                                 return isSky(level.surfaces[group.surface]) &&
                                        window.planesAcross(toBounds(group.bounds));
                               });
  }

  /// Sunlight also begins wherever the sky is drawn.
  void beginUnderSky() {
    for (uint32_t cell = 0; hasSky && cell < level.cells.size(); ++cell)
      if (showsSky(cell, culler)) traversal.begin(cell, screen.whole());
  }

  /// The sky casts no shadow, so a lamp shines on through it, where no portal leads.
  bool shinesThroughSky() const {
    BoxCuller window = culler;
    return hasSky && std::ranges::any_of(traversal.cells(), [&](uint32_t cell) {
             window.setWindow(screen.planesOf(traversal.windowOf(cell)));
             return showsSky(cell, window);
           });
  }

  /// Returns whether that added anything.
  bool show(uint32_t index, uint32_t clusters, const BoxCuller& window) {
    const format::Group& group = level.groups[index];
    const uint32_t wanted = clusters & potential.of(group) & answer.wantedOf(index, group);
    if (wanted == 0 || (isForLight && isSky(level.surfaces[group.surface]))) return false;
    const auto across = window.planesAcross(toBounds(group.bounds));
    if (!across) return false;
    const uint32_t visible =
        window.visibleClusters(group, &level.quads[group.firstQuad], wanted, *across,
                               answer.listing.grain != Grain::Triangles);
    answer.add(index, visible);
    return visible != 0;
  }

  void showThroughWindows() {
    for (const auto [group, clusters] : format::slice(level.cellGroups, level.info[0].looseGroups))
      showsLoose = show(group, clusters, culler) || showsLoose;
    BoxCuller window = culler;
    for (const uint32_t cell : traversal.cells()) {
      window.setWindow(screen.planesOf(traversal.windowOf(cell)));
      for (const auto [group, clusters] : format::slice(level.cellGroups, level.cells[cell].groups))
        show(group, clusters, window);
    }
  }

  void showWholeVolume() {
    showsWholeVolume = true;
    potential.add(kNone);
    for (uint32_t group = 0; group < level.groups.size(); ++group) show(group, ~0U, culler);
  }

  void reachWholeVolume() {
    for (uint32_t cell = 0; cell < level.cells.size(); ++cell)
      if (culler.planesAcross(toBounds(level.cells[cell].bounds)))
        traversal.mark(cell, screen.whole());
  }

  /// Whether a light's windows hold all that can shade their cells.
  bool findsEveryCaster() const { return (level.info[0].flags & format::Info::kListsBacks) != 0; }

  void look(const ViewVolume& volume, Doors doors) {
    aim(volume);
    begin(volume, false);
    if (!beginsInSolid) traversal.spread(screen, culler, doors);
    const bool bypassesPortals = beginsInSolid || (isForLight && shinesThroughSky());
    if (bypassesPortals) reachWholeVolume();
    if (bypassesPortals || (isForLight && !findsEveryCaster()))
      showWholeVolume();
    else
      showThroughWindows();
  }

  // The backs of the walls round the void, and all beyond the sky, shade what is inside. No portal
  // leads to those, so then every caster in the volume counts.
  void lookFromSun(const ShadowLight& sun, Doors doors) {
    const ViewVolume volume = ViewVolume::ofSun(sun);
    aim(volume);
    begin(volume, true);
    beginUnderSky();
    traversal.spread(screen, culler, doors);
    if (std::exchange(beginsInSolid, false) || hasSky || !findsEveryCaster())
      showWholeVolume();
    else
      showThroughWindows();
  }

  /// Several pyramids share no screen, so afterwards only their cells and the range are kept.
  void lookFromLamp(const ShadowLight& lamp, Doors doors) {
    const LightPyramids pyramids(lamp);
    if (pyramids.count == 1) return look(pyramids.volumes[0], doors);
    for (const ViewVolume& volume : std::span(pyramids.volumes).first(pyramids.count)) {
      look(volume, doors);
      for (const uint32_t cell : traversal.cells())
        if (!std::exchange(isLit[cell], 1)) litCells.push_back(cell);
    }
    const bool wasInSolid = beginsInSolid;
    aim(ViewVolume::around(lamp));
    beginsInSolid = wasInSolid;
    for (; !litCells.empty(); litCells.pop_back()) {
      traversal.mark(litCells.back(), screen.whole());
      isLit[litCells.back()] = 0;
    }
  }

  const LevelData& level;
  const bool hasSky;
  EntryFinder entries;
  Traversal traversal;
  PotentialClusters potential;
  Answer answer;
  std::vector<uint32_t> litCells;
  std::vector<uint8_t> isLit;

  Screen screen{ViewVolume::everywhere()};
  BoxCuller culler{ViewVolume::everywhere(), screen, false};  // for the whole screen
  uint32_t viewer = kNone;
  bool isForLight = false;
  bool beginsInSolid = true;  // so that the cells say nothing of what is hidden
  bool showsLoose = false;    // something that lies in no cell
  bool showsWholeVolume = false;
};

VisibleSet::VisibleSet(const Level& level) : state_(std::make_unique<State>(dataOf(level))) {}
VisibleSet::VisibleSet(VisibleSet&& other) noexcept = default;
VisibleSet& VisibleSet::operator=(VisibleSet&& other) noexcept = default;
VisibleSet::~VisibleSet() = default;

void VisibleSet::setListing(Listing listing) { state_->answer.listing = listing; }

void VisibleSet::gather(uint32_t cell) {
  State& state = *state_;
  state.reset(cell, false);
  state.aim(ViewVolume::everywhere());
  state.beginsInSolid = state.viewer == kNone;
  state.showsLoose = state.level.info[0].looseGroups.count > 0;
  forEachInPvs(state.level, cell,
               [&](uint32_t other) { state.traversal.mark(other, state.screen.whole()); });
  state.potential.add(cell);
  for (uint32_t index = 0; const format::Group& group : state.level.groups) {
    state.answer.add(index, state.potential.of(group) & state.answer.wantedOf(index, group));
    ++index;
  }
  state.answer.finish();
}

void VisibleSet::gather(const Frustum& frustum, Doors doors) {
  state_->reset(locateCell(state_->level, frustum.eye), false);
  state_->look(ViewVolume::of(frustum), doors);
  state_->answer.finish();
}

bool VisibleSet::gatherView(const Mat4& viewProjection, DepthRange depth, Doors doors) {
  const auto volume = ViewVolume::of(viewProjection, depth);
  if (!volume) {
    gather(kNone);
    return false;
  }
  state_->reset(volume->isParallel() ? kNone : locateCell(state_->level, volume->eye), false);
  state_->look(*volume, doors);
  state_->answer.finish();
  return true;
}

void VisibleSet::gatherCasters(const ShadowLight& light, Doors doors) {
  const bool isSun = light.kind == ShadowLight::Kind::Sun;
  state_->reset(isSun ? kNone : locateCell(state_->level, light.position), true);
  if (isSun)
    state_->lookFromSun(light, doors);
  else
    state_->lookFromLamp(light, doors);
  state_->answer.finish();
}

uint32_t VisibleSet::viewerCell() const { return state_->viewer; }
std::span<const uint32_t> VisibleSet::cells() const { return state_->traversal.cells(); }
std::span<const uint32_t> VisibleSet::objects() const { return state_->answer.objects; }
std::span<const VisiblePrimitive> VisibleSet::primitives() const {
  return state_->answer.primitives;
}
std::span<const DrawRange> VisibleSet::ranges() const { return state_->answer.ranges; }

bool VisibleSet::mayInclude(const Bounds& box) const {
  uint8_t answer = 0;
  mayInclude({&box, 1}, {&answer, 1});
  return answer != 0;
}

void VisibleSet::mayInclude(std::span<const Bounds> boxes, std::span<uint8_t> answers) const {
  const State& state = *state_;
  BoxCuller window = state.culler;
  for (size_t index = 0; index < std::min(boxes.size(), answers.size()); ++index) {
    const Bounds& box = boxes[index];
    auto showsIn = [&](uint32_t cell) {
      if (!state.traversal.hasReached(cell)) return false;
      window.setWindow(state.screen.planesOf(state.traversal.windowOf(cell)));
      return window.planesAcross(box).has_value();
    };
    answers[index] =
        uint8_t(state.culler.planesAcross(box) &&
                (state.beginsInSolid || state.showsWholeVolume || state.level.cells.empty() ||
                 leavesDomain(state.level, box) || anyCellTouching(state.level, box, showsIn)));
  }
}

bool VisibleSet::mayIncludeVolume(uint32_t volume) const {
  return volume < state_->level.volumes.size() &&
         Region(state_->level, volume).anyPart([&](const Bounds& box) { return mayInclude(box); });
}

bool VisibleSet::mayBeLitBy(const VisibleSet& casters) const {
  const State& view = *state_;
  const State& light = *casters.state_;
  return &view.level != &light.level || view.beginsInSolid || light.beginsInSolid ||
         view.showsLoose || std::ranges::any_of(cells(), [&](uint32_t cell) {
           return light.traversal.hasReached(cell);
         });
}

}  // namespace warren

// A view is found in two halves. A CellFinder finds the cells that it reaches, with a window for
// each, and a Lister lists what shows in those. A CasterFinder uses both for a light.
#include "runtime/level/tree_walk.hpp"
#include "runtime/visibility/lights.hpp"
#include "runtime/visibility/part_lister.hpp"
#include "runtime/volumes/volume_shape.hpp"

namespace warren {

/// Every member has room for the worst case from the start, so that no query allocates.
struct VisibleSet::State {
  explicit State(const LevelData& data)
      : level(data),
        finder(data),
        lister(data),
        casters(data, finder, lister),
        partLister(data),
        allRound(data) {}

  void start(RenderPass pass, Doors doors) {
    isAllRound = false;
    lister.start(pass, partsOf(level, doors) != nullptr);
  }

  void finish(Doors doors) {
    BoxCuller window = finder.culler();
    partLister.list(
        partsOf(level, doors), finder.culler(),
        [&](const Bounds& box) { return mayInclude(box, window); }, lister);
    lister.finish();
  }

  void gatherPvs(uint32_t cell, Doors doors) {
    viewerCell = cell < level.cells.size() ? cell : kNone;
    finder.aim(ViewVolume::everywhere());
    forEachInPvs(level, cell, [&](uint32_t other) { finder.reach(other); });
    start(RenderPass::Camera, doors);
    lister.addPvs(viewerCell);
    finish(doors);
  }

  void gatherCamera(const ViewVolume& volume, Doors doors) {
    viewerCell = volume.isParallel() ? kNone : locateCell(level, volume.eye);
    start(RenderPass::Camera, doors);
    if (finder.look(volume, RenderPass::Camera, doors))
      lister.addThroughWindows(finder);
    else
      lister.addWholeVolume(finder);
    finish(doors);
  }

  void gatherAround(const Bounds& eyes, Doors doors) {
    if (!allRound.look(eyes, doors)) return gatherPvs(kNone, doors);
    viewerCell = locateCell(level, eyes.centre());
    finder.aim(ViewVolume::everywhere());
    for (const uint32_t cell : allRound.cells()) finder.reach(cell);
    start(RenderPass::Camera, doors);
    isAllRound = true;
    lister.addAllRound(allRound);
    finish(doors);
  }

  /// `window` is a copy of the finder's culler, which many boxes can share.
  bool mayInclude(const Bounds& box, BoxCuller& window) const {
    if (isAllRound) return allRound.mayShow(box);
    if (!finder.culler().mayShow(box)) return false;
    if (level.cells.empty() || leavesDomain(level, box)) return true;
    if (lister.space() == ListedSpace::WholeVolume) {
      finder.narrowToScreen(window);
      return window.mayShow(box);
    }
    return anyCellTouching(level, box, [&](uint32_t cell) {
      if (!finder.hasReached(cell)) return false;
      finder.narrowTo(cell, window);
      return window.mayShow(box);
    });
  }

  const LevelData& level;
  CellFinder finder;
  Lister lister;
  CasterFinder casters;
  PartLister partLister;
  AllRoundView allRound;
  bool isAllRound = false;  // Its windows are those of the latest answer.
  uint32_t viewerCell = kNone;
};

VisibleSet::VisibleSet(const Level& level) : state_(std::make_unique<State>(dataOf(level))) {}
VisibleSet::VisibleSet(VisibleSet&& other) noexcept = default;
VisibleSet& VisibleSet::operator=(VisibleSet&& other) noexcept = default;
VisibleSet::~VisibleSet() = default;

void VisibleSet::setListing(Listing listing) { state_->lister.lists.listing = listing; }

void VisibleSet::gather(uint32_t cell) { state_->gatherPvs(cell, {}); }
void VisibleSet::gather(uint32_t cell, const Parts& parts) { state_->gatherPvs(cell, parts); }

void VisibleSet::gather(const Frustum& frustum, Doors doors) {
  state_->gatherCamera(ViewVolume::of(frustum), doors);
}

bool VisibleSet::gatherView(const Mat4& viewProjection, DepthRange depth, Doors doors) {
  const auto volume = ViewVolume::of(viewProjection, depth);
  if (volume)
    state_->gatherCamera(*volume, doors);
  else
    state_->gatherPvs(kNone, doors);
  return volume.has_value();
}

void VisibleSet::gatherAround(const Bounds& eyes, Doors doors) {
  state_->gatherAround(eyes, doors);
}

void VisibleSet::gatherCasters(const ShadowLight& light, Doors doors) {
  State& state = *state_;
  const bool isSun = light.kind == ShadowLight::Kind::Sun;
  state.viewerCell = isSun ? kNone : locateCell(state.level, light.position);
  state.start(RenderPass::Shadow, doors);
  state.casters.find(light, doors);
  state.finish(doors);
}

uint32_t VisibleSet::viewerCell() const { return state_->viewerCell; }
std::span<const uint32_t> VisibleSet::cells() const { return state_->finder.cells(); }
std::span<const uint32_t> VisibleSet::objects() const { return state_->lister.lists.objects; }
std::span<const VisiblePrimitive> VisibleSet::primitives() const {
  return state_->lister.lists.primitives;
}
std::span<const DrawRange> VisibleSet::ranges() const { return state_->lister.lists.ranges; }
std::span<const uint32_t> VisibleSet::parts() const { return state_->partLister.parts(); }

bool VisibleSet::mayInclude(const Bounds& box) const {
  BoxCuller window = state_->finder.culler();
  return state_->mayInclude(box, window);
}

void VisibleSet::mayInclude(std::span<const Bounds> boxes, std::span<uint8_t> answers) const {
  BoxCuller window = state_->finder.culler();
  for (size_t index = 0; index < std::min(boxes.size(), answers.size()); ++index)
    answers[index] = uint8_t(state_->mayInclude(boxes[index], window));
}

bool VisibleSet::mayIncludeVolume(uint32_t volume) const {
  if (volume >= state_->level.volumes.size()) return false;
  const VolumeShape shape(state_->level, volume);
  return shape.anyPart([&](const Bounds& box) { return mayInclude(box); });
}

// A light's cells are all those that it may reach, even if its casters lie elsewhere.
bool VisibleSet::mayBeLitBy(const VisibleSet& casters) const {
  const State& view = *state_;
  const State& light = *casters.state_;
  if (&view.level != &light.level || view.lister.space() != ListedSpace::Windows) return true;
  return std::ranges::any_of(cells(), [&](uint32_t cell) { return light.finder.hasReached(cell); });
}

}  // namespace warren

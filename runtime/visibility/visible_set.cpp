#include <utility>
#include <vector>

#include "runtime/shared/bits.hpp"
#include "runtime/shared/tree_walk.hpp"
#include "runtime/visibility/lens.hpp"
#include "runtime/visibility/pvs.hpp"

namespace warren {

/// Every vector has room for the worst case from the start, so that no query allocates.
struct VisibleSet::State {
  /// A cell whose window has grown this often takes the whole view, which bounds the traversal.
  static constexpr uint8_t kMaxGrowths = 16;

  struct Visit {
    Window window;  // all the ways into the cell, joined
    uint8_t growths = 0;
    bool isQueued = false;
  };

  explicit State(const LevelData& data)
      : level(data),
        visits(data.cells.size()),
        queue(data.cells.size() + 1),
        potential(format::wordsFor(format::clusterCount(data))),
        shown(potential.size()),
        objectBits(format::wordsFor(data.objectNames.size())) {
    size_t longest = data.info[0].looseClusters.count;
    for (const format::Cell& cell : data.cells)
      longest = std::max<size_t>({longest, cell.clusters.count, cell.portals.count});
    candidates.resize(longest);
    cells.reserve(data.cells.size());
    objects.reserve(data.objectNames.size());
    ranges.reserve(format::clusterCount(data));
  }

  void begin(uint32_t cell) {
    for (uint32_t reached : cells) visits[reached] = {};
    cells.clear();
    viewer = cell < level.cells.size() ? cell : kNone;
    unpackPvs(level, viewer, potential);
  }

  /// Widens a cell's window. True if the cell must be looked through again.
  bool reach(uint32_t cell, const Window& window, const Window& whole) {
    Visit& visit = visits[cell];
    if (visit.growths == 0)
      cells.push_back(cell);
    else if (visit.growths == kMaxGrowths || visit.window.covers(window))
      return false;
    visit.window = ++visit.growths == kMaxGrowths ? whole : visit.window.joinedWith(window);
    return true;
  }

  void traverse(const Lens& lens, Doors doors) {
    size_t head = 0;
    size_t tail = 0;
    auto enter = [&](uint32_t cell, const Window& window) {
      if (!reach(cell, window, lens.whole()) || std::exchange(visits[cell].isQueued, true)) return;
      queue[tail] = cell;
      tail = tail + 1 == queue.size() ? 0 : tail + 1;
    };
    enter(viewer, lens.whole());
    for (; head != tail; head = head + 1 == queue.size() ? 0 : head + 1) {
      const uint32_t cell = queue[head];
      visits[cell].isQueued = false;
      size_t count = 0;
      for (uint32_t index : format::slice(level.cellPortals, level.cells[cell].portals)) {
        const format::Portal& portal = level.portals[index];
        const bool fromFront = portal.cells[0] == cell;
        const Vec3 normal = toVec3(portal.normal) * float(2 * int(fromFront) - 1);
        candidates[count] = index;
        count += size_t(isInPvs(level, viewer, portal.cells[size_t(fromFront)])) &
                 size_t(lens.isBefore(toVec3(level.portalCorners[portal.corners.first]), normal));
      }
      for (uint32_t index : std::span(candidates).first(count)) {
        const format::Portal& portal = level.portals[index];
        const bool fromFront = portal.cells[0] == cell;
        const uint32_t beyond = portal.cells[size_t(fromFront)];
        if (doors.isClosed(portal.door) || visits[beyond].window.covers(visits[cell].window))
          continue;
        const Window window =
            lens.through(asPoints(format::slice(level.portalCorners, portal.corners)),
                         toVec3(portal.normal) * (fromFront ? 1.0F : -1.0F), visits[cell].window);
        if (!window.empty()) enter(beyond, window);
      }
    }
  }

  // Here and for portals, the tests of bits are hard to foresee, so they fill a list without a
  // branch.
  void show(format::Slice clusters, const Lens& lens, const Window& window) {
    size_t count = 0;
    for (uint32_t index : format::slice(level.cellClusters, clusters)) {
      candidates[count] = index;
      count += (potential[index / 32] & ~shown[index / 32]) >> index % 32 & 1;
    }
    for (uint32_t index : std::span(candidates).first(count)) {
      const format::Cluster& cluster = level.clusters[index];
      const bool twoSided =
          (level.surfaces[cluster.surface].flags & format::Surface::kTwoSided) != 0;
      for (uint32_t slot = cluster.firstSlot; slot < level.clusters[index + 1].firstSlot; ++slot) {
        if (!lens.shows(cornersAt(level, slot), twoSided, window)) continue;
        setBit(shown, index);
        break;
      }
    }
  }

  void list(std::span<const uint32_t> clusterBits) {
    for (uint32_t object : objects) objectBits[object / 32] = 0;
    objects.clear();
    ranges.clear();
    forEachBit(clusterBits, [&](uint32_t index) {
      if (index >= format::clusterCount(level)) return;
      const format::Cluster& cluster = level.clusters[index];
      const format::Surface& surface = level.surfaces[cluster.surface];
      if (!hasBit(objectBits, surface.object)) objects.push_back(surface.object);
      setBit(objectBits, surface.object);
      if (ranges.empty() || ranges.back().material != surface.material ||
          ranges.back().first + ranges.back().count != cluster.firstSlot)
        ranges.push_back({cluster.firstSlot, 0, surface.material});
      ranges.back().count += level.clusters[index + 1].firstSlot - cluster.firstSlot;
    });
  }

  const LevelData& level;
  uint32_t viewer = kNone;
  std::vector<Visit> visits;
  std::vector<uint32_t> queue, candidates;
  std::vector<uint32_t> potential, shown;  // a bit for each cluster
  std::vector<uint32_t> objectBits;
  std::vector<uint32_t> cells, objects;
  std::vector<DrawRange> ranges;
};

VisibleSet::VisibleSet(const Level& level) : state_(std::make_unique<State>(dataOf(level))) {}
VisibleSet::VisibleSet(VisibleSet&& other) noexcept = default;
VisibleSet& VisibleSet::operator=(VisibleSet&& other) noexcept = default;
VisibleSet::~VisibleSet() = default;

void VisibleSet::gather(uint32_t cell) {
  state_->begin(cell);
  for (uint32_t other = 0; other < state_->level.cells.size(); ++other)
    if (isInPvs(state_->level, cell, other)) state_->reach(other, {}, {});
  state_->list(state_->potential);
}

void VisibleSet::gather(const Frustum& frustum, Doors doors) {
  const LevelData& level = state_->level;
  const uint32_t cell = locateCell(level, frustum.eye);
  if (cell == kNone || (level.cells[cell].flags & format::Cell::kSeesEverything) != 0)
    return gather(cell);

  const Lens lens(frustum);
  state_->begin(cell);
  state_->traverse(lens, doors);
  std::ranges::fill(state_->shown, 0U);
  for (uint32_t reached : state_->cells)
    state_->show(level.cells[reached].clusters, lens, state_->visits[reached].window);
  state_->show(level.info[0].looseClusters, lens, lens.whole());
  state_->list(state_->shown);
}

uint32_t VisibleSet::viewerCell() const { return state_->viewer; }
std::span<const uint32_t> VisibleSet::cells() const { return state_->cells; }
std::span<const uint32_t> VisibleSet::objects() const { return state_->objects; }
std::span<const DrawRange> VisibleSet::ranges() const { return state_->ranges; }

bool VisibleSet::mayInclude(const Bounds& box) const {
  return state_->viewer == kNone || mayBeVisible(state_->level, box, [&](uint32_t cell) {
           return state_->visits[cell].growths > 0;
         });
}

}  // namespace warren

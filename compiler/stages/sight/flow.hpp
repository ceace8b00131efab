// Following sight from one cell through the portals.
#pragma once

#include "compiler/stages/sight/beam.hpp"
#include "compiler/stages/sight/chunks.hpp"
#include "compiler/stages/sight/flow_graph.hpp"
#include "runtime/visibility/bits.hpp"

namespace warren {

struct FlowInput {
  const Cells& cells;
  const Chunks& chunks;
  const Tolerances& tolerances;
  std::array<OctantGraph, 8> graphs;
  bool testsChunks;     // or lists all that faces the source in each cell that it reaches
  uint64_t workBudget;  // for each source, in tests of a portal or a chunk
};

/// What one cell sees.
struct Sight {
  std::vector<uint32_t> cellBits, chunkBits;
  bool isOverBudget = false;
};

/// Holds scratch memory, so keep one for each thread.
template <int kStrips>
class Flow {
 public:
  explicit Flow(const FlowInput& input)
      : input_(input),
        slots_(input.cells.size(), kNone),
        waiting_(format::wordsFor(input.cells.size())) {}

  const Sight& from(uint32_t source) {
    sight_.cellBits.assign(format::wordsFor(input_.cells.size()), 0);
    sight_.chunkBits.assign(format::wordsFor(input_.chunks.size()), 0);
    work_ = 0;
    // The padding covers slivers that joined the cell, and keeps a flat cell's slopes exact enough.
    source_ = toFloat(input_.cells.cells[source].bounds.grown(input_.tolerances.gap));
    const float least = source_.size()[longestAxis(source_.size())] / 64;
    for (int axis = 0; axis < 3; ++axis)
      source_.max[axis] = std::max(source_.max[axis], source_.min[axis] + least);

    for (int octant = 0; octant < 8; ++octant) {
      const BeamSpace space(source_, octant);
      const OctantGraph& graph = input_.graphs[octant];
      spread(graph, space, graph.ranks[source]);
      for (uint32_t rank : reached_) list(graph.cells[rank], space, beams_[slots_[rank]]);
      for (uint32_t rank : reached_) slots_[rank] = kNone;
      reached_.clear();
    }
    for (uint32_t chunk : input_.chunks.loose) setBit(sight_.chunkBits, chunk);
    sight_.isOverBudget = work_ > input_.workBudget;
    return sight_;
  }

 private:
  static Bounds toFloat(const Boundsd& box) { return {Vec3(box.min), Vec3(box.max)}; }

  static bool isAhead(const BeamSpace::Box& box) {
    return std::min({box.far[0], box.far[1], box.far[2]}) >= 0;
  }

  /// Adds lines to a cell, and has it looked through again if they are new to it.
  void enter(uint32_t rank, const Beam<kStrips>& beam) {
    if (slots_[rank] == kNone) {
      slots_[rank] = uint32_t(reached_.size());
      reached_.push_back(rank);
      if (beams_.size() < reached_.size()) beams_.emplace_back();
      beams_[slots_[rank]].clear();
    }
    if (!beams_[slots_[rank]].join(beam)) return;
    setBit(waiting_, rank);
    firstWaiting_ = std::min<size_t>(firstWaiting_, rank / 32);
  }

  void spread(const OctantGraph& graph, const BeamSpace& space, uint32_t start) {
    firstWaiting_ = waiting_.size();
    enter(start, Beam<kStrips>::whole());
    while (firstWaiting_ < waiting_.size()) {
      uint32_t& word = waiting_[firstWaiting_];
      if (word == 0) {
        ++firstWaiting_;
        continue;
      }
      const auto rank = uint32_t(32 * firstWaiting_) + uint32_t(std::countr_zero(word));
      word &= word - 1;
      for (const OctantGraph::Exit& exit : graph.exitsOf(rank)) {
        const BeamSpace::Box box = space(exit.bounds);
        Beam<kStrips> beyond;
        if (!isAhead(box)) continue;
        // Far over budget, every cell takes the whole octant. It cannot grow again after that.
        if (++work_ > 2 * input_.workBudget)
          enter(exit.rank, Beam<kStrips>::whole());
        else if (beyond.narrow(beams_[slots_[rank]], box) && narrowToSlant(beyond, exit, space))
          enter(exit.rank, beyond);
      }
    }
  }

  bool narrowToSlant(Beam<kStrips>& beam, const OctantGraph::Exit& exit, const BeamSpace& space) {
    if (exit.slanted == kNone) return true;
    std::array<BeamSpace::Point, format::kMaxPortalCorners> points;
    size_t count = 0;
    for (Vec3d corner : input_.cells.portals[exit.slanted].polygon)
      points[count++] = space(Vec3(corner));
    return beam.narrow(std::span(points).first(count));
  }

  /// Whether a line of the octant can come from the source and meet a front face of the part.
  bool isFacing(const ChunkPart& part, const BeamSpace& space) const {
    float height = 0;
    for (int axis = 0; axis < 3; ++axis) {
      // The range of source minus target, which points against the octant.
      float low = source_.min[axis] - part.bounds.max[axis];
      float high = source_.max[axis] - part.bounds.min[axis];
      low = space.falls[axis] ? std::max(low, 0.0F) : low;
      high = space.falls[axis] ? high : std::min(high, 0.0F);
      if (low > high) return false;
      const float least = part.normals.min[axis];
      const float most = part.normals.max[axis];
      height += std::max({low * least, low * most, high * least, high * most});
    }
    return height > float(input_.tolerances.edgeOn);
  }

  void list(uint32_t cell, const BeamSpace& space, const Beam<kStrips>& beam) {
    setBit(sight_.cellBits, cell);
    const bool tests = input_.testsChunks && work_ <= input_.workBudget;
    const auto lift = float(input_.tolerances.mostLift);
    for (const ChunkPart& part : input_.chunks.byCell[cell]) {
      if (hasBit(sight_.chunkBits, part.chunk) || !isFacing(part, space)) continue;
      work_ += tests ? 1 : 0;
      if (!tests || beam.meets(space(part.bounds.grown(lift))))
        setBit(sight_.chunkBits, part.chunk);
    }
  }

  const FlowInput& input_;
  Sight sight_;
  Bounds source_;
  uint64_t work_ = 0;
  std::vector<uint32_t> slots_;  // by rank: the cell's place in `reached_` and `beams_`
  std::vector<uint32_t> reached_;
  std::vector<Beam<kStrips>> beams_;
  std::vector<uint32_t> waiting_;  // a bit for each rank
  size_t firstWaiting_ = 0;        // no word before it has a bit set
};

}  // namespace warren

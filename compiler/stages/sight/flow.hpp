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
        beams_(input.cells.size()),
        waiting_(format::wordsFor(input.cells.size())) {}

  const Sight& from(uint32_t source) {
    sight_.cellBits.assign(format::wordsFor(input_.cells.size()), 0);
    sight_.chunkBits.assign(format::wordsFor(input_.chunks.size()), 0);
    work_ = 0;
    // The padding covers slivers that joined the cell, and keeps a flat cell's slopes exact enough.
    Bounds box = toFloat(input_.cells.cells[source].bounds.grown(input_.tolerances.gap));
    const float least = box.size()[longestAxis(box.size())] / 64;
    for (int axis = 0; axis < 3; ++axis)
      box.max[axis] = std::max(box.max[axis], box.min[axis] + least);

    for (const OctantGraph& graph : input_.graphs) {
      octant_ = graph.octant;
      source_ = octant_.in(box);
      const BeamSpace space(source_);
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

  /// Adds lines to a cell, and has it looked through again if they are new to it.
  void enter(uint32_t rank, const Beam<kStrips>& beam) {
    if (slots_[rank] == kNone) {
      slots_[rank] = uint32_t(reached_.size());
      reached_.push_back(rank);
      beams_[slots_[rank]] = beam;
    } else if (hasBit(waiting_, rank) || !beams_[slots_[rank]].holds(beam)) {
      beams_[slots_[rank]].join(beam);
    } else {
      return;
    }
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
        if (!isBehind(exit.plane)) continue;
        // Far over budget, every cell takes the whole octant. It cannot grow again after that.
        if (++work_ > 2 * input_.workBudget)
          enter(exit.rank, Beam<kStrips>::whole());
        else if (Beam<kStrips> beyond; beyond.narrow(beams_[slots_[rank]], exit.silhouette, space))
          enter(exit.rank, beyond);
      }
    }
  }

  /// Whether any of the source is.
  bool isBehind(const Plane& plane) const {
    float height = plane.offset;
    for (int axis = 0; axis < 3; ++axis)
      height +=
          std::min(plane.normal[axis] * source_.min[axis], plane.normal[axis] * source_.max[axis]);
    return height < 0;
  }

  /// Whether a line of the octant can come from the source and meet a front face of the part.
  bool isFacing(const Bounds& part, const Bounds& normals) const {
    float height = 0;
    for (int axis = 0; axis < 3; ++axis) {
      // The range of source minus target, which points against the octant.
      const float low = source_.min[axis] - part.max[axis];
      const float high = std::min(source_.max[axis] - part.min[axis], 0.0F);
      if (low > high) return false;
      const float least = normals.min[axis];
      height += std::max(low * least, high * least);
    }
    return height > float(input_.tolerances.edgeOn);
  }

  void list(uint32_t cell, const BeamSpace& space, const Beam<kStrips>& beam) {
    setBit(sight_.cellBits, cell);
    const bool tests = input_.testsChunks && work_ <= input_.workBudget;
    const auto lift = float(input_.tolerances.mostLift);
    for (const ChunkPart& part : input_.chunks.byCell[cell]) {
      if (hasBit(sight_.chunkBits, part.chunk)) continue;
      const Bounds bounds = octant_.in(part.bounds);
      if (!isFacing(bounds, octant_.in(part.normals))) continue;
      work_ += tests ? 1 : 0;
      if (!tests || beam.meets(space(bounds.grown(lift)))) setBit(sight_.chunkBits, part.chunk);
    }
  }

  const FlowInput& input_;
  Sight sight_;
  Octant octant_;
  Bounds source_;  // in its coordinates
  uint64_t work_ = 0;
  std::vector<uint32_t> slots_;  // by rank: the cell's place in `reached_` and `beams_`
  std::vector<uint32_t> reached_;
  std::vector<Beam<kStrips>> beams_;
  std::vector<uint32_t> waiting_;  // a bit for each rank
  size_t firstWaiting_ = 0;        // no word before it has a bit set
};

}  // namespace warren

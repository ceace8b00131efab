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
    Bounds box(input_.cells.cells[source].bounds.grown(input_.tolerances.gap));
    const float least = box.size()[longestAxis(box.size())] / 64;
    for (int axis = 0; axis < 3; ++axis)
      box.max[axis] = std::max(box.max[axis], box.min[axis] + least);

    for (const OctantGraph& graph : input_.graphs) {
      const BeamSpace space(graph.octant.in(toLanes(box)));
      spread(graph, space, graph.ranks[source]);
      for (uint32_t rank : reached_)
        list(graph.cells[rank], graph.octant, space, beams_[slots_[rank]]);
      for (uint32_t rank : reached_) slots_[rank] = kNone;
      reached_.clear();
    }
    for (uint32_t chunk : input_.chunks.loose) setBit(sight_.chunkBits, chunk);
    sight_.isOverBudget = work_ > input_.workBudget;
    return sight_;
  }

 private:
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
        if (!isBehind(space.source, exit)) continue;
        // Far over budget, every cell takes the whole octant. It cannot grow again after that.
        if (++work_ > 2 * input_.workBudget)
          enter(exit.rank, Beam<kStrips>::whole());
        else if (Beam<kStrips> beyond; beyond.narrow(beams_[slots_[rank]], exit.silhouette, space))
          enter(exit.rank, beyond);
      }
    }
  }

  /// Whether any of the source is.
  static bool isBehind(const LaneBox& source, const OctantGraph::Exit& exit) {
    return sumOfAxes(min(exit.normal * source.near, exit.normal * source.far)) + exit.offset < 0;
  }

  /// The most that a line of the octant can start above a front face that it meets in the part.
  static float heightOver(const LaneBox& part, const LaneBox& normals, const LaneBox& source) {
    // The range of source minus target, which points against the octant.
    const Lanes low = source.near - part.far;
    const Lanes high = min(source.far - part.near, 0);
    constexpr float kNever = 1e30F;
    return sumOfAxes(max(low * normals.near, high * normals.near) - whereAbove(low, high, kNever));
  }

  // Whether a part passes is hard to foresee, so neither loop branches on it.
  void list(uint32_t cell, Octant octant, const BeamSpace& space, const Beam<kStrips>& beam) {
    setBit(sight_.cellBits, cell);
    const std::span<const ChunkPart> parts = input_.chunks.byCell[cell];
    facing_.resize(std::max(facing_.size(), parts.size()));
    const auto edgeOn = float(input_.tolerances.edgeOn);
    size_t count = 0;
    for (uint32_t index = 0; index < parts.size(); ++index) {
      const auto& [bounds, normals, chunk] = parts[index];
      const float height = heightOver(octant.in(bounds), octant.in(normals), space.source);
      facing_[count] = index;
      count += size_t(height > edgeOn) & size_t(!hasBit(sight_.chunkBits, chunk));
    }
    const bool tests = work_ <= input_.workBudget;
    work_ += tests ? count : 0;
    const Lanes lift = float(input_.tolerances.mostLift);
    for (uint32_t index : std::span(facing_).first(count)) {
      const auto [near, far] = octant.in(parts[index].bounds);
      const bool isMet = !tests || beam.meets(space({near - lift, far + lift}));
      sight_.chunkBits[parts[index].chunk / 32] |= uint32_t(isMet) << parts[index].chunk % 32;
    }
  }

  const FlowInput& input_;
  Sight sight_;
  std::vector<uint32_t> facing_;
  uint64_t work_ = 0;
  std::vector<uint32_t> slots_;  // by rank: the cell's place in `reached_` and `beams_`
  std::vector<uint32_t> reached_;
  std::vector<Beam<kStrips>> beams_;
  std::vector<uint32_t> waiting_;  // a bit for each rank
  size_t firstWaiting_ = 0;        // no word before it has a bit set
};

}  // namespace warren

// Following sight from a box through the portals.
//
// Quake's vis follows each chain of portals by itself (Teller and Séquin, 1991), and the chains
// through an open level are past counting. Here a cell keeps one beam, which holds the lines of all
// the chains that reach it. It is looked through again only if that beam has grown, as in a
// data-flow analysis. A joined beam holds more lines than its parts and never fewer, so no cell
// that can be seen is missed.
#pragma once

#include <optional>

#include "compiler/stages/cells/beam.hpp"
#include "compiler/stages/cells/octant_graph.hpp"
#include "compiler/support/bit_set.hpp"

namespace warren {

/// How many portals a flow may test.
struct FlowBudget {
  uint64_t indoors = UINT64_MAX;
  uint64_t inOpen = UINT64_MAX;  ///< This holds once sight has got into an open cell.
};

/// A flow holds scratch memory, so keep one for each thread.
template <int kStrips>
class Flow {
 public:
  /// The lines of one octant that reach a cell.
  struct Arrival {
    uint32_t cell;
    Octant octant;
    const BeamSpace& space;
    const Beam<kStrips>& beam;
  };

  explicit Flow(const OctantGraphs& graphs)
      : graphs_(graphs), slots_(graphs[0].cells.size(), kNone), waiting_(slots_.size()) {}

  /// Calls `arrive(arrival)` for each octant and cell that lines from `source`, a box round some
  /// part of `cell`, may reach. Returns how many portals it tested, or nothing if it ran out of its
  /// budget before it had found all those cells.
  template <class Visitor>
  std::optional<uint64_t> from(uint32_t cell, const Boundsd& source, FlowBudget budget,
                               const Visitor& arrive) {
    const LaneBox box = toLanes(thickened(Bounds(source)));
    work_ = 0;
    budget_ = budget;
    hasReachedOpen_ = false;
    for (const OctantGraph& graph : graphs_) {
      for (uint32_t rank : reached_) slots_[rank] = kNone;
      reached_.clear();
      beams_.clear();
      const BeamSpace space(graph.octant.in(box));
      spread(graph, space, graph.ranks[cell]);
      if (isOverBudget()) return {};
      for (uint32_t rank : reached_)
        arrive(Arrival{graph.cells[rank], graph.octant, space, beams_[slots_[rank]]});
    }
    return work_;
  }

 private:
  bool isOverBudget() const { return work_ > (hasReachedOpen_ ? budget_.inOpen : budget_.indoors); }

  /// Beams measure in the source's sizes, so a flat source is padded to keep slopes exact enough.
  static Bounds thickened(Bounds box) {
    constexpr float kMostFlatness = 64;
    const float least = box.size()[longestAxis(box.size())] / kMostFlatness;
    for (int axis = 0; axis < 3; ++axis)
      box.max[axis] = std::max(box.max[axis], box.min[axis] + least);
    return box;
  }

  /// Adds lines to a cell, and has it looked through again if they are new to it.
  void enter(uint32_t rank, const Beam<kStrips>& beam) {
    if (slots_[rank] == kNone) {
      slots_[rank] = uint32_t(reached_.size());
      reached_.push_back(rank);
      beams_.push_back(beam);
    } else if (waiting_.has(rank) || !beams_[slots_[rank]].holds(beam)) {
      beams_[slots_[rank]].join(beam);
    } else {
      return;
    }
    waiting_.add(rank);
  }

  /// Sweeps over the waiting cells in the order of their ranks, until none waits. Concave cells
  /// make loops, and going back at once for each would send many small changes all the way down.
  void spread(const OctantGraph& graph, const BeamSpace& space, uint32_t start) {
    enter(start, Beam<kStrips>::whole());
    for (uint32_t first = start; first != kNone; first = waiting_.next(0)) {
      for (uint32_t rank = first; rank != kNone; rank = waiting_.next(rank + 1)) {
        waiting_.remove(rank);
        hasReachedOpen_ = hasReachedOpen_ || graph.isOpen[rank];
        if (!isOverBudget()) lookThrough(graph, space, rank);
      }
    }
  }

  /// Passes a cell's beam through each of its portals, into the cell beyond.
  void lookThrough(const OctantGraph& graph, const BeamSpace& space, uint32_t rank) {
    for (const OctantGraph::Portal& portal : graph.portalsOutOf(rank)) {
      if (!isBehind(space.source, portal)) continue;
      ++work_;
      Beam<kStrips> beyond;
      if (beyond.narrow(beams_[slots_[rank]], portal.silhouette, space)) enter(portal.rank, beyond);
    }
  }

  /// Whether any of the source is behind the portal's plane, as its lowest corner then is.
  static bool isBehind(const LaneBox& source, const OctantGraph::Portal& portal) {
    const Float4 lowest = min(portal.normal * source.near, portal.normal * source.far);
    return sumOfAxes(lowest) + portal.offset < 0;
  }

  const OctantGraphs& graphs_;
  uint64_t work_ = 0;
  FlowBudget budget_;
  bool hasReachedOpen_ = false;
  /// Each rank that is reached has a place in `reached_` and `beams_`. The others have kNone.
  std::vector<uint32_t> slots_;
  std::vector<uint32_t> reached_;
  std::vector<Beam<kStrips>> beams_;
  BitSet waiting_;  ///< These ranks are to be looked through.
};

}  // namespace warren

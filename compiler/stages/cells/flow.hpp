// Following sight from a box through the portals.
//
// Quake's vis follows each chain of portals by itself (Teller and Séquin, 1991), and the chains
// through an open level are past counting. Here a cell keeps one beam, which holds the lines of all
// the chains that reach it. It is looked through again only if that beam has grown, as in a
// data-flow analysis. A joined beam holds more lines than its parts and never fewer, so no cell
// that can be seen is missed.
#pragma once

#include <bit>

#include "common/bits.hpp"
#include "compiler/stages/cells/beam.hpp"
#include "compiler/stages/cells/octant_graph.hpp"
#include "formats/records.hpp"

namespace warren {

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
      : graphs_(graphs),
        slots_(graphs[0].cells.size(), kNone),
        beams_(slots_.size()),
        waiting_(format::wordsFor(slots_.size())) {}

  /// Calls `arrive(arrival)` for each octant and cell that lines from `source`, a box round some
  /// part of `cell`, may reach. Returns how many portals it tested. Past `mostWork` it tests no
  /// more, and takes them all to be in sight.
  template <class Visitor>
  uint64_t from(uint32_t cell, const Boundsd& source, uint64_t mostWork, const Visitor& arrive) {
    const LaneBox box = toLanes(thickened(Bounds(source)));
    work_ = 0;
    for (const OctantGraph& graph : graphs_) {
      const BeamSpace space(graph.octant.in(box));
      spread(graph, space, graph.ranks[cell], mostWork);
      for (uint32_t rank : reached_)
        arrive(Arrival{graph.cells[rank], graph.octant, space, beams_[slots_[rank]]});
      for (uint32_t rank : reached_) slots_[rank] = kNone;
      reached_.clear();
    }
    return work_;
  }

 private:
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
      beams_[slots_[rank]] = beam;
    } else if (hasBit(waiting_, rank) || !beams_[slots_[rank]].holds(beam)) {
      beams_[slots_[rank]].join(beam);
    } else {
      return;
    }
    setBit(waiting_, rank);
  }

  /// Sweeps over the waiting cells in the order of their ranks, until none waits. Concave cells
  /// make loops, and going back at once for each would send many small changes all the way down.
  void spread(const OctantGraph& graph, const BeamSpace& space, uint32_t start, uint64_t mostWork) {
    enter(start, Beam<kStrips>::whole());
    bool hasLooked = true;
    while (hasLooked) {
      hasLooked = false;
      for (uint32_t rank = nextWaiting(0); rank != kNone; rank = nextWaiting(rank + 1)) {
        waiting_[rank / 32] &= ~(1U << rank % 32);
        lookThrough(graph, space, rank, mostWork);
        hasLooked = true;
      }
    }
  }

  /// Returns the first rank from `first` on whose cell is waiting, or kNone.
  uint32_t nextWaiting(uint32_t first) const {
    uint32_t wanted = ~0U << first % 32;
    for (uint32_t word = first / 32; word < waiting_.size(); ++word) {
      const uint32_t bits = waiting_[word] & wanted;
      if (bits != 0) return 32 * word + uint32_t(std::countr_zero(bits));
      wanted = ~0U;
    }
    return kNone;
  }

  /// Passes a cell's beam through each of its portals, into the cell beyond.
  void lookThrough(const OctantGraph& graph, const BeamSpace& space, uint32_t rank,
                   uint64_t mostWork) {
    for (const OctantGraph::Portal& portal : graph.portalsOutOf(rank)) {
      if (!isBehind(space.source, portal)) continue;
      ++work_;
      if (work_ > mostWork) {
        // A cell that has taken the whole octant cannot grow again, so the flow soon ends.
        enter(portal.rank, Beam<kStrips>::whole());
        continue;
      }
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
  /// Each rank that is reached has a place in `reached_` and `beams_`. The others have kNone.
  std::vector<uint32_t> slots_;
  std::vector<uint32_t> reached_;
  std::vector<Beam<kStrips>> beams_;
  std::vector<uint32_t> waiting_;  ///< A bit is set for each rank that is to be looked through.
};

}  // namespace warren

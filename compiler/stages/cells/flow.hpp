// Following sight from a box through the portals.
//
// Quake's vis follows each chain of portals by itself (Teller and Séquin, 1991), and the chains
// through an open level are past counting. Here a cell keeps one beam, which holds the lines of all
// the chains that reach it. It is looked through again only if that beam has grown, as in a
// data-flow analysis. A joined beam holds more lines than its parts and never fewer, so no cell
// that can be seen is missed.
#pragma once

#include <utility>

#include "common/bits.hpp"
#include "compiler/stages/cells/beam.hpp"
#include "compiler/stages/cells/octant_graph.hpp"
#include "formats/records.hpp"

namespace warren {

/// Holds scratch memory, so keep one for each thread.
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
    // Padding a flat box keeps its slopes exact enough.
    constexpr float kMostFlatness = 64;
    Bounds box(source);
    const float least = box.size()[longestAxis(box.size())] / kMostFlatness;
    for (int axis = 0; axis < 3; ++axis)
      box.max[axis] = std::max(box.max[axis], box.min[axis] + least);

    work_ = 0;
    for (const OctantGraph& graph : graphs_) {
      const BeamSpace space(graph.octant.in(toLanes(box)));
      spread(graph, space, graph.ranks[cell], mostWork);
      for (uint32_t rank : reached_)
        arrive(Arrival{graph.cells[rank], graph.octant, space, beams_[slots_[rank]]});
      for (uint32_t rank : reached_) slots_[rank] = kNone;
      reached_.clear();
    }
    return work_;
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
  }

  /// Sweeps over the waiting cells in the order of their ranks, until none waits. Concave cells
  /// make loops, and going back at once for each would send many small changes all the way down.
  void spread(const OctantGraph& graph, const BeamSpace& space, uint32_t start, uint64_t mostWork) {
    enter(start, Beam<kStrips>::whole());
    for (bool hasLooked = true; std::exchange(hasLooked, false);) {
      for (uint32_t word = 0; word < waiting_.size(); ++word) {
        for (uint32_t later = ~0U; (waiting_[word] & later) != 0;) {
          const int bit = std::countr_zero(waiting_[word] & later);
          later = ~1U << bit;
          waiting_[word] &= ~(1U << bit);
          lookThrough(graph, space, 32 * word + uint32_t(bit), mostWork);
          hasLooked = true;
        }
      }
    }
  }

  void lookThrough(const OctantGraph& graph, const BeamSpace& space, uint32_t rank,
                   uint64_t mostWork) {
    for (const OctantGraph::Portal& portal : graph.portalsOutOf(rank)) {
      if (!isBehind(space.source, portal)) continue;
      // A cell that has taken the whole octant cannot grow again.
      if (++work_ > mostWork)
        enter(portal.rank, Beam<kStrips>::whole());
      else if (Beam<kStrips> beyond; beyond.narrow(beams_[slots_[rank]], portal.silhouette, space))
        enter(portal.rank, beyond);
    }
  }

  /// Whether any of the source is behind the portal.
  static bool isBehind(const LaneBox& source, const OctantGraph::Portal& portal) {
    return sumOfAxes(min(portal.normal * source.near, portal.normal * source.far)) + portal.offset <
           0;
  }

  const OctantGraphs& graphs_;
  uint64_t work_ = 0;
  std::vector<uint32_t> slots_;  // by rank: the cell's place in `reached_` and `beams_`
  std::vector<uint32_t> reached_;
  std::vector<Beam<kStrips>> beams_;
  std::vector<uint32_t> waiting_;  // a bit for each rank
};

}  // namespace warren

// Cells and the portals between them.
#pragma once

#include <vector>

#include "compiler/support/polygon.hpp"
#include "warren/surface.hpp"

namespace warren {

struct CellGraph {
  struct Cell {
    Boundsd bounds;
    double volume = 0;
    double faceArea = 0;      ///< Faces of this area are drawn from within.
    double backArea = 0;      ///< Faces of this area are turned away from it.
    Vec3d middle;             ///< This is the middle of its largest leaf, and so lies inside it.
    bool isPlayable = false;  ///< Any other cell gets no PVS, and so lists everything.

    // A draft's cells lack these two.
    bool isOpen = false;   ///< It is under the sky, or has so much in it that portals hide little.
    double triangles = 0;  ///< About this many lie in it.
  };

  struct Portal {
    Planed plane;
    Polygon corners;
    uint32_t front, back;
    uint32_t door;
  };

  std::vector<Cell> cells;
  std::vector<Portal> portals;
  /// Sight passes from the back to the front of these, through the backs of one-sided faces. They
  /// are sorted by their back cells.
  std::vector<Portal> oneWayPortals{};

  uint32_t size() const { return uint32_t(cells.size()); }
};

/// Adds up cells from their parts, which are leaves or smaller cells.
class CellTotals {
 public:
  void add(uint32_t index, const CellGraph::Cell& part) {
    if (index >= cells_.size()) {
      cells_.resize(index + 1);
      largestParts_.resize(index + 1, -1);
    }
    CellGraph::Cell& cell = cells_[index];
    cell.bounds.add(part.bounds);
    cell.volume += part.volume;
    cell.faceArea += part.faceArea;
    cell.backArea += part.backArea;
    cell.isPlayable = cell.isPlayable || part.isPlayable;
    if (part.volume <= largestParts_[index]) return;
    largestParts_[index] = part.volume;
    cell.middle = part.middle;
  }

  std::vector<CellGraph::Cell> release() { return std::move(cells_); }

 private:
  std::vector<CellGraph::Cell> cells_;
  std::vector<double> largestParts_;
};

}  // namespace warren

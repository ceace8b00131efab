// What the walk-through draws besides the level's own DrawMesh.
#pragma once

#include <vector>

#include "samples/viewer/gpu.hpp"

namespace viewer {

/// A mesh in numbered pieces, of which any run can be drawn.
class Pieces {
 public:
  /// The drawn triangles, a piece each, cut where they pass from cell to cell and coloured by cell.
  static Pieces cellColours(const warren::Level& level);
  /// Each portal's corners, for a fan or a loop.
  static Pieces portals(const warren::Level& level);

  void draw(GLenum mode, uint32_t first, uint32_t count = 1) const {
    mesh_.draw(mode, starts_[first], starts_[first + count] - starts_[first]);
  }

 private:
  Mesh mesh_;
  std::vector<uint32_t> starts_{0};  // each piece's first corner, and the end of the last
};

}  // namespace viewer

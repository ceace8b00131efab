// The connected pieces of the fixed objects, each of which is structure or detail as a whole.
#pragma once

#include "compiler/stages/mesh/frame.hpp"
#include "compiler/support/buckets.hpp"

namespace warren {

struct Piece {
  /// The scene may say what a piece is. If it does not, the compiler chooses.
  enum class Mark : uint8_t { None, Structure, Detail };

  Boundsd bounds;
  double area = 0;
  Mark mark = Mark::None;
};

struct Pieces {
  uint32_t size() const { return uint32_t(list.size()); }

  std::vector<Piece> list;
  std::vector<uint32_t> ofTriangles;  ///< A triangle that neither seals nor is detail has kNone.
  Buckets<uint32_t> triangles;        ///< Each piece lists its triangles.
};

/// Triangles are of one piece if they have the same object and mark, and share a vertex.
Pieces findPieces(const Mesh& mesh, const Frame& frame, std::span<const SceneSurface> surfaces);

}  // namespace warren

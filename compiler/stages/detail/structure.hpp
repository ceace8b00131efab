// Telling structure, which goes into the tree, from detail, which does not.
#pragma once

#include "compiler/stages/detail/doorways.hpp"
#include "compiler/stages/detail/pieces.hpp"
#include "compiler/stages/geometry.hpp"

namespace warren {

struct Structure {
  /// Whether a triangle is structure.
  bool holds(uint32_t triangle) const {
    return pieces.ofTriangles[triangle] != kNone && holdsPiece[pieces.ofTriangles[triangle]];
  }
  bool isDetail(uint32_t triangle) const {
    return pieces.ofTriangles[triangle] != kNone && !holds(triangle);
  }
  /// Whether a triangle is detail by the compiler's choice alone, and so seals if the level needs
  /// it to.
  bool mayPromote(uint32_t triangle) const {
    return isDetail(triangle) &&
           pieces.list[pieces.ofTriangles[triangle]].mark == Piece::Mark::None;
  }

  Pieces pieces;
  std::vector<bool> holdsPiece;
  std::vector<Doorway> doorways{};  ///< Each door has one, whose frame is structure.
};

/// Without `autoDetail`, only what the scene marks as detail is left out.
Structure findStructure(const Geometry& geometry, std::span<const SceneSurface> surfaces,
                        bool autoDetail, ProgressShare progress = {});

}  // namespace warren

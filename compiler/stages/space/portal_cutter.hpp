// Cutting one node's portal into the pieces between leaves, and taking away what faces cover.
#pragma once

#include "compiler/stages/space/space.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {

/// The part of a portal that lies between two leaves.
struct Piece {
  uint32_t frontLeaf, backLeaf;
  const Polygon& polygon;
};

/// A part of a piece that one kind of barrier fills.
struct Patch {
  const Polygon& polygon;
  double area;
  Barrier barrier;
  uint32_t door;
  bool facesFront, facesBack;  // which ways the faces on it are turned
  bool isPassable;             // no opaque face covers it, and it is more than a crack
};

class PieceVisitor {
 public:
  virtual ~PieceVisitor() = default;
  /// Returns whether to go on to the piece's patches.
  virtual bool visit(const Piece& piece) = 0;
  virtual void visit(const Piece& piece, const Patch& patch) = 0;
};

/// Holds scratch memory, so keep one for each thread.
class PortalCutter {
 public:
  explicit PortalCutter(const Space& space);

  void cut(const Polygon& portal, const Planed& plane, Subtree front, Subtree back,
           PieceVisitor& visitor);

 private:
  /// What one face covers of the plane.
  struct Cover {
    format::Slice corners;
    format::Slice edges;  // grown; the cover lies in front of them all
    const Face* face;
    bool facesFront;
  };
  /// A run of `lists_`, each entry of which is a cover's index.
  using CoverList = format::Slice;

  CoverList findCovers(const Polygon& portal);
  void addCover(const Face& face, const Boundsd& near);
  void addEdges(Cover& cover);
  CoverList coversInFront(CoverList covers, const Planed& plane);
  void push(const Polygon& polygon, Subtree front, Subtree back, CoverList covers);
  void subtract(const Piece& piece, const Polygon& polygon, CoverList covers);
  void report(const Piece& piece, const Polygon& polygon, const Cover* cover, CoverList others);
  bool isCrack(const Polygon& polygon, double area, Barrier barrier) const;
  std::span<const Planed> edgesOf(const Cover& cover) const;

  const Space& space_;
  std::vector<std::pair<double, uint32_t>> doors_;  // by their planes' distance from the origin
  Planed plane_;
  PieceVisitor* visitor_ = nullptr;
  std::vector<uint32_t> nearby_;
  std::vector<Cover> covers_;
  std::vector<Vec3d> corners_;
  std::vector<Planed> edges_;
  std::vector<uint32_t> lists_;
};

}  // namespace warren

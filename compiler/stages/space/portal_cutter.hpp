// Cutting one node's portal into the pieces between leaves, and taking away what faces cover.
#pragma once

#include "compiler/stages/space/covers.hpp"

namespace warren {

/// The part of a portal that lies between two leaves.
struct Piece {
  uint32_t frontLeaf, backLeaf;
};

/// A part of a piece that one kind of barrier fills.
struct Patch {
  flat::Corners polygon;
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
  virtual bool visit(const Piece& piece, flat::Corners polygon) = 0;
  virtual void visit(const Piece& piece, const Patch& patch) = 0;
};

/// The planes that bound a node, nearest first. The node lies in front of them all.
struct Enclosure {
  Planed plane;
  const Enclosure* outer;
};

/// Holds scratch memory, so keep one for each thread.
class PortalCutter {
 public:
  explicit PortalCutter(const Space& space) : space_(space), covers_(space) {}

  /// Seeds a huge portal on the chart's plane, clips it by the enclosure, and visits its pieces.
  void cut(const flat::Chart& chart, const Enclosure* enclosure, Subtree front, Subtree back,
           PieceVisitor& visitor);

 private:
  /// A run of `corners_`, and a run of `lists_` that names the covers which may reach it.
  struct Part {
    format::Slice polygon, covers;
  };

  std::optional<format::Slice> seedPortal(const Enclosure* enclosure);
  flat::Halves sortCovers(format::Slice covers, const flat::Line& line);
  void push(Part part, Subtree front, Subtree back);
  void subtract(Part part);
  void report(Part part, const Cover* cover);
  bool isCrack(flat::Corners polygon, double area, Barrier barrier);

  const Space& space_;
  Covers covers_;
  ScratchStack<flat::Point> corners_;
  ScratchStack<uint32_t> lists_;
  uint32_t lastNear_ = kNone;  // the triangle that the latest crack lay along

  const flat::Chart* chart_ = nullptr;
  PieceVisitor* visitor_ = nullptr;
  Piece piece_{};
};

}  // namespace warren

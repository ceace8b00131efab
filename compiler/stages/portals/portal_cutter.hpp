// Making one node's portals. The plain form is addPortals() in compiler/plain, and this takes the
// same steps: lay a huge polygon on the splitter, clip it by the ancestors, push it down both
// subtrees, and subtract the faces. It subtracts last, since a whole border measures its leaves.
#pragma once

#include "compiler/stages/portals/covers.hpp"
#include "compiler/stages/tree/tree.hpp"

namespace warren {

/// Where two leaves meet.
struct Border {
  uint32_t frontLeaf, backLeaf;
};

/// A part of a border that one kind of barrier fills, or none does.
struct Patch {
  flat::Corners polygon;
  double area;
  Barrier barrier;
  uint32_t door;
  bool facesFront, facesBack;  // which ways the faces on it are turned
  bool isPassable;             // no opaque face covers it, and it is more than a crack
};

class BorderVisitor {
 public:
  virtual ~BorderVisitor() = default;
  /// Whether any border between these two subtrees is of interest.
  virtual bool wants(Subtree front, Subtree back) = 0;
  virtual void visit(const Border& border, flat::Corners polygon) = 0;
  /// Called for each patch of the border that was visited last.
  virtual void visit(const Border& border, const Patch& patch) = 0;
};

/// The splitters of a node's ancestors, nearest first. The node lies in front of them all.
struct Ancestors {
  Planed plane;
  const Ancestors* outer;
};

/// Holds scratch memory, so keep one for each thread.
class PortalCutter {
 public:
  PortalCutter(const Geometry& geometry, const Faces& faces, const Tree& tree)
      : geometry_(geometry), faces_(faces), tree_(tree), covers_(geometry, faces) {}

  /// Visits the borders between two subtrees, which meet on the basis's plane.
  void cut(const flat::Basis& basis, const Ancestors* ancestors, Subtree front, Subtree back,
           BorderVisitor& visitor);

 private:
  /// A run of `corners_`, and a run of `lists_` that names the covers which may reach it.
  struct Part {
    format::Slice polygon, covers;
  };

  std::optional<format::Slice> clipHugePortal(const Ancestors* ancestors);
  flat::Halves sortCovers(format::Slice covers, const flat::Line& line);
  void pushDown(Part part, Subtree front, Subtree back);
  void subtract(Part part);
  bool isBarelyCovered(Part part) const;
  void report(Part part, const Cover* cover);
  bool isCrack(flat::Corners polygon, double area, Barrier barrier);

  const Geometry& geometry_;
  const Faces& faces_;
  const Tree& tree_;
  Covers covers_;
  ScratchStack<flat::Point> corners_;
  ScratchStack<uint32_t> lists_;
  uint32_t lastNear_ = kNone;  // the triangle that the latest crack lay along

  const flat::Basis* basis_ = nullptr;
  BorderVisitor* visitor_ = nullptr;
  Border border_{};
};

}  // namespace warren

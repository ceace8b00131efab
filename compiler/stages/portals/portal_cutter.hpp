// Making one node's portals. The plain form is addPortals() in compiler/plain, and this takes the
// same steps: lay a huge polygon on the splitter, clip it by the ancestors, push it down both
// subtrees, and subtract the faces. It subtracts last, since a whole border measures its leaves.
#pragma once

#include "compiler/stages/portals/covers.hpp"
#include "compiler/stages/tree/tree.hpp"

namespace warren {

/// The place where two leaves meet.
struct Border {
  uint32_t frontLeaf, backLeaf;
};

/// A part of a border that one kind of barrier fills, or none does.
struct BorderPiece {
  flat::Points polygon;
  double area;
  Barrier barrier = Barrier::None;
  uint32_t face = kNone;    ///< This is the first of the faces that cover it.
  bool facesFront = false;  ///< A face on it is turned to the front leaf.
  bool facesBack = false;   ///< A face on it is turned to the back leaf.
  bool isOneWay = false;    ///< It is opaque, but only from the side that its face is turned to.
  bool isHairline = false;  ///< It is one-way, and narrower than a sliver.
  bool isTurnedToFront = false;  ///< The first face is turned to the front leaf.
  bool isPassable = false;       ///< No opaque face covers it, and it is more than a crack.
};

class BorderVisitor {
 public:
  virtual ~BorderVisitor() = default;
  /// Whether any border between these two subtrees is of interest.
  virtual bool wants(Subtree front, Subtree back) = 0;
  /// The cutter calls this with each whole border.
  virtual void visit(const Border& border, flat::Points polygon) = 0;
  /// The cutter calls this with each piece of the border that it visited last.
  virtual void visit(const Border& border, const BorderPiece& piece) = 0;
};

/// A list of the splitters of a node's ancestors, nearest first. The node lies in front of them
/// all.
struct Ancestors {
  Planed plane;
  const Ancestors* outer;
};

/// A cutter holds scratch memory, so keep one for each thread.
class PortalCutter {
 public:
  PortalCutter(const Geometry& geometry, const Faces& faces, const Tree& tree)
      : geometry_(geometry), faces_(faces), tree_(tree), covers_(geometry, faces) {}

  /// Visits the borders between two subtrees, which meet on the plane of the basis.
  void cut(const flat::Basis& basis, const Ancestors* ancestors, Subtree front, Subtree back,
           BorderVisitor& visitor);

 private:
  /// A part of the huge portal, with the covers that may still reach it.
  struct Remnant {
    format::Slice polygon;  ///< This is a run of `corners_`.
    format::Slice covers;   ///< This is a run of `coverLists_`.
  };

  /// The sizes of the two stacks, to which a step of the recursion pops them when it is done.
  struct StackSizes {
    uint32_t corners, coverLists;
  };

  StackSizes stackSizes() const { return {corners_.size(), coverLists_.size()}; }
  void popTo(StackSizes sizes) {
    corners_.popTo(sizes.corners);
    coverLists_.popTo(sizes.coverLists);
  }

  std::optional<format::Slice> clipHugePortal(const Ancestors* ancestors);
  flat::SplitSlices sortCovers(format::Slice covers, const flat::Line& line);
  void pushDown(Remnant remnant, Subtree front, Subtree back);
  void subtractCovers(Remnant remnant, const Cover* upper);
  bool trimToCover(Remnant& remnant, uint32_t cover, const Cover* upper);
  bool isBarelyCovered(Remnant remnant) const;
  void visitPiece(flat::Points polygon, const Cover* upper, const Cover* lower);
  bool isNarrow(const BorderPiece& piece) const;
  bool isCrack(const BorderPiece& piece);

  const Geometry& geometry_;
  const Faces& faces_;
  const Tree& tree_;
  Covers covers_;
  ScratchStack<flat::Point> corners_;
  ScratchStack<uint32_t> coverLists_;
  uint32_t lastCrackTriangle_ = kNone;

  // These three belong to the call of cut() that is running.
  const flat::Basis* basis_ = nullptr;
  BorderVisitor* visitor_ = nullptr;
  Border border_{};
};

}  // namespace warren

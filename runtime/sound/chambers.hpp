// The air as convex chambers that no wall enters, and the gates between them.
#pragma once

#include "runtime/sound/walls.hpp"

namespace warren {

struct Chamber {
  Vec3 centre;
  float radius;    // A ball of this size about the centre fits in it.
  bool isRoomy;    // It is longer than the ball that sound must follow is wide.
  uint32_t doors;  // This is 0, or else the same for all chambers that the same doors pass through.
};

/// The middle of a face that two chambers share.
struct Gate {
  Vec3 position;
  std::array<uint32_t, 2> chambers;
};

/// Finds the chamber that holds a point.
struct ChamberTree {
  static constexpr uint32_t kIsLeaf = 1U << 31;
  struct Node {
    Planed plane;
    std::array<uint32_t, 2> children;  // Each is a node, kIsLeaf with a chamber, or kNone.
  };

  /// The point of the box that is nearest. All is air beyond the box, so the way there is clear.
  Vec3 clamp(Vec3 point) const;
  /// The chamber at a point of the box, or kNone in the skin of a wall.
  uint32_t locate(Vec3 point) const;

  Bounds box;
  std::vector<Node> nodes;  // The root is the first child of the first node.
};

struct Chambers {
  std::vector<Chamber> all;
  std::vector<Gate> gates;
  ChamberTree tree;
};

/// Each point of the tree's box that is 0.3 m or more from every wall lies in a chamber.
Chambers findChambers(std::span<const Panel> panels);

}  // namespace warren

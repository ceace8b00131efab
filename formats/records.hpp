// The records of a .wrn file, exactly as they lie in it. docs/file-format.md is the specification.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace warren::format {

static_assert(std::endian::native == std::endian::little, "levels are used in place");

using Float3 = std::array<float, 3>;
using Corners = std::array<uint32_t, 3>;
using Facet = std::array<Float3, 3>;
using CornerUvs = std::array<float, 6>;

inline constexpr std::array<char, 8> kMagic = {'\x89', 'W', 'R', 'N', '\r', '\n', '\x1a', '\n'};
inline constexpr uint32_t kVersion = 3;
inline constexpr uint32_t kSectionAlignment = 64;
inline constexpr uint32_t kNone = 0xffffffff;

// These bound the stacks of queries, which allocate nothing.
inline constexpr uint32_t kMaxTreeDepth = 256;
inline constexpr uint32_t kMaxBvhDepth = 64;
inline constexpr uint32_t kMaxPortalCorners = 16;
inline constexpr uint32_t kMaxDoorZones = 4096;

/// A shut door's leaf lies within this many metres of its portals.
inline constexpr float kDoorReach = 0.04F;

/// A box of the BVH stands clear of its triangles by this share of their packet's diagonal. That is
/// more than rounding can move a ray's hit along a triangle. Version 1 had a 64th as much.
inline constexpr float kBoxPadding = 0x1p-15F;

struct Header {
  std::array<char, 8> magic;
  uint32_t version;
  uint32_t sectionCount;
  uint64_t fileSize;
  uint64_t checksum;  // of everything after the header
};

struct SectionEntry {
  static constexpr uint32_t kRequired = 1;  // a reader that does not know the tag must refuse

  std::array<char, 4> tag;
  uint32_t flags;
  uint64_t offset;
  uint64_t size;
};

struct Box {
  Float3 min, max;
};

/// A run of records in another section.
struct Slice {
  uint32_t first, count;
};

struct Info {
  static constexpr uint32_t kSealed = 1;
  /// A level with either of these two flags holds only what they name. With neither it holds all.
  static constexpr uint32_t kKeepsVisibility = 2;
  static constexpr uint32_t kKeepsCollision = 4;
  static constexpr uint32_t kListsBacks = 8;  // a cell has the clusters whose backs border on it
  /// Sight passes through the backs of one-sided faces, and backs have entries of their own in
  /// cells.
  static constexpr uint32_t kKnowsSides = 16;

  std::array<double, 3> origin;
  double area;
  Box bounds;
  Box domain;  // no point outside it has a cell
  Float3 treeCentre;
  uint32_t treeRoot;
  Slice looseGroups;  // of cell groups: listed from everywhere
  uint32_t doorPortals;
  uint32_t flags;
};

/// Consecutive triangles that share every attribute.
struct Surface {
  /// The count of kinds. A later release may add more, and this one then asks for a newer runtime.
  static constexpr uint32_t kKinds = 11;
  static constexpr uint32_t kTwoSided = 1;
  static constexpr uint32_t kClear = 2;  // It is of a door, and does not stop sight.
  /// From this bit up, the flags hold one more than the number of its part, or 0.
  static constexpr uint32_t kPartShift = 4;

  uint32_t firstTriangle;
  uint32_t firstInObject;
  uint32_t object, material;
  uint32_t layers;
  uint32_t door;
  uint32_t kind;
  uint32_t flags;
};

constexpr bool isTwoSided(const Surface& surface) {
  return (surface.flags & Surface::kTwoSided) != 0;
}

/// The part that a surface belongs to, or kNone.
constexpr uint32_t partOf(const Surface& surface) {
  return (surface.flags >> Surface::kPartShift) - 1;
}

/// An object that the game may move or switch off. The doors come first, in their own order.
struct Part {
  static constexpr uint32_t kHides = 1;  // It is a door, and sight stops at it while it is shut.

  uint32_t object;
  uint32_t flags;
  Box bounds;
  Float3 pivot;
  Slice nodes;     // its own BVH, whose children count from its first node
  Slice ranges;    // of the draw order
  Slice surfaces;  // one for each primitive that is drawn
};

struct DrawRange {
  uint32_t first, count, material;
};

struct ObjectSource {
  uint32_t file, node, instance, mesh;
};

struct MaterialSource {
  uint32_t file, material;
};

struct Marker {
  Slice name;
  Slice properties;
  std::array<float, 16> transform;
};

struct Property {
  Slice key, value;
};

/// Its offset is taken from Info::treeCentre, which keeps it exact far from the origin.
struct Plane {
  Float3 normal;
  float offset;
};

struct TreeNode {
  // A child is a node's index, kSolid, or kLeaf with a cell's index.
  static constexpr uint32_t kLeaf = 1U << 31;
  static constexpr uint32_t kSightOnly = 1U << 30;  // seen, as through glass, but not playable
  static constexpr uint32_t kCellMask = kSightOnly - 1;
  static constexpr uint32_t kSolid = kNone;

  uint32_t plane;
  std::array<uint32_t, 2> children;  // front, back
};

struct Cell {
  static constexpr uint32_t kVoid = 1;
  static constexpr uint32_t kOpen = 2;  // Portals hide little here, so a view draws antiportals.

  Box bounds;
  float volume;
  uint32_t zone;  // cells of one zone are connected with every door closed
  Slice portals;
  Slice groups;           // of cell groups
  uint32_t firstPvsWord;  // in versions 1 and 2 only
  uint32_t flags;
};

/// A stretch of a set of bits. Only those of its words that the mask names are stored.
struct BitBlock {
  static constexpr uint32_t kWords = 32;

  uint32_t number;  // It begins at the word `kWords * number` of the set.
  uint32_t mask;
  uint32_t firstWord;
};

/// What a cell may see, as runs of blocks in rising order. A cell with none may see everything.
struct PvsRow {
  Slice cells, clusters;
};

struct Portal {
  Float3 normal;
  std::array<uint32_t, 2> cells;  // front, back
  uint32_t door;
  Slice corners;
};

/// Triangles of one surface that are listed together. It ends where the next cluster begins.
struct Cluster {
  uint32_t firstSlot;
  uint32_t surface;
};

/// Consecutive clusters of one surface that lie close together.
struct Group {
  static constexpr uint32_t kMostClusters = 32;

  Box bounds;
  uint32_t firstCluster, clusterCount;
  uint32_t firstQuad;
  uint32_t surface;
};

/// The boxes and facings of four clusters of a group, side by side. The normals of a cluster's
/// triangles lie within `spread` of its `axis`, and none of its corners is lower than `floor` along
/// that axis.
struct ClusterQuad {
  using Row = std::array<uint8_t, 4>;
  static constexpr float kBoxSteps = 255;  // across the group's box
  static constexpr float kUnit = 127;      // the steps in 1. An axis and a floor have 0 at this.

  std::array<Row, 6> box;  // least x, greatest x, and so for y and z
  std::array<Row, 3> axis;
  Row spread;
  Row floor;  // from the group's centre, where 1 is the sum of its box's half sizes
};

/// Which of a group's clusters lie in a cell.
struct CellGroup {
  static constexpr uint32_t kFromBehind = 1U << 31;

  constexpr uint32_t group() const { return code & ~kFromBehind; }
  /// Whether the cell has the backs of those clusters, and perhaps their fronts too.
  constexpr bool isFromBehind() const { return (code & kFromBehind) != 0; }

  uint32_t code;
  uint32_t clusterBits;
};

/// The cells' lists are cut into runs of these lengths, each of which has a box round its entries.
/// The boxes of all the short runs come first.
struct ListRuns {
  static constexpr uint32_t kShort = 16;
  static constexpr uint32_t kLong = 16 * kShort;

  static constexpr size_t shortOnesIn(size_t entries) { return (entries + kShort - 1) / kShort; }
  static constexpr size_t allIn(size_t entries) { return shortOnesIn(entries) + entries / kLong; }
};

/// A node of a small BVH, which is stored depth first so that it can be walked with no stack.
struct BoxNode {
  Box bounds;
  uint32_t descendants;  // the nodes that follow it and lie within it
  uint32_t item;         // kNone unless it is a leaf
};

/// The outline of some opaque faces that lie in a thin slab.
struct Antiportal {
  static constexpr uint32_t kTwoSided = 1;
  static constexpr uint32_t kUndrawn = 2;
  static constexpr uint32_t kMostCorners = 128;

  Float3 normal;
  float low, high;  // The faces lie between these heights over its first corner.
  float slack;      // The true outline lies within this many metres of the stored one.
  float area;       // as seen along the normal
  Slice corners;    // loops, each of which ends with its first corner again
  uint32_t flags;
};

/// The points round which its facets wind, either way.
struct Volume {
  uint32_t object;
  uint32_t layers;
  Slice facetBoxes;  // a tree whose items are facets, and whose root bounds the volume
  Slice sides;       // if it is convex, the quads of its planes
  Float3 centre;     // from which their offsets are measured
  float margin;      // they settle whether it holds a point that is further than this from them
};

/// Four outward planes, side by side. A volume's last quad is filled up with repeats.
struct SideQuad {
  using Row = std::array<float, 4>;

  std::array<Row, 3> normal;
  Row offset;
};

/// A grid of cubes over all volumes, with X counting fastest.
struct VolumeGrid {
  static constexpr uint32_t kMostAcross = 1024;

  Float3 corner;
  float cubesInMetre;
  std::array<uint32_t, 3> size;
};

struct BvhNode {
  static constexpr uint32_t kWidth = 16;
  static constexpr uint64_t kLeaf = uint64_t{1} << 63;

  std::array<std::array<float, kWidth>, 6> bounds;  // min x, max x, min y, max y, min z, max z
  std::array<uint64_t, kWidth> children;            // a node's index, or Packet::asChild()
};

/// A leaf of the BVH: a small indexed mesh among the packet words. Its rows follow each other: the
/// low halves of its PacketTriangles, the x, y and z of its vertices, and then the high halves.
struct Packet {
  static constexpr uint32_t kCapacity = 16;      // in triangles, and in vertices
  static constexpr uint32_t kPaddingWords = 16;  // end the section, so any row loads at full width

  static constexpr Packet fromChild(uint64_t child) {
    return {uint32_t(child), uint8_t(child >> 32), uint8_t(child >> 40)};
  }
  constexpr uint64_t asChild() const {
    return BvhNode::kLeaf | uint64_t{vertices} << 40 | uint64_t{triangles} << 32 | firstWord;
  }

  // These three count words from the packet's first.
  constexpr size_t coordinateRow(size_t axis) const { return triangles + axis * vertices; }
  constexpr size_t highRow() const { return coordinateRow(3); }
  constexpr size_t size() const { return highRow() + triangles; }

  uint32_t firstWord;
  uint32_t triangles, vertices;
};

/// From the lowest bit up: three of the packet's vertices, a surface, and the triangle's number.
struct PacketTriangle {
  static constexpr uint32_t kCornerBits = 4;
  static constexpr uint32_t kIndexBits = 26;

  static constexpr PacketTriangle of(Corners corners, uint32_t surface, uint32_t number) {
    return {corners[0] | corners[1] << kCornerBits | corners[2] << 2 * kCornerBits |
            (uint64_t{number} << kIndexBits | surface) << 3 * kCornerBits};
  }
  /// `words` is the packet's first.
  static constexpr PacketTriangle in(const uint32_t* words, Packet packet, size_t lane) {
    return {uint64_t{words[packet.highRow() + lane]} << 32 | words[lane]};
  }

  constexpr size_t corner(size_t which) const {
    return (bits >> which * kCornerBits) % Packet::kCapacity;
  }
  constexpr uint32_t surface() const { return (bits >> 3 * kCornerBits) % (1U << kIndexBits); }
  constexpr uint32_t number() const { return uint32_t(bits >> (3 * kCornerBits + kIndexBits)); }

  uint64_t bits;
};

/// The 32-bit words that hold `bits` bits.
constexpr uint64_t wordsFor(uint64_t bits) { return (bits + 31) / 32; }

}  // namespace warren::format

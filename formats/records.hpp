// The records of a .wrn file, exactly as they lie in it. docs/file-format.md is the specification.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace warren::format {

static_assert(std::endian::native == std::endian::little, "levels are used in place");

using Float3 = std::array<float, 3>;
using Corners = std::array<uint32_t, 3>;
using CornerUvs = std::array<float, 6>;

inline constexpr std::array<char, 8> kMagic = {'\x89', 'W', 'R', 'N', '\r', '\n', '\x1a', '\n'};
inline constexpr uint32_t kVersion = 1;
inline constexpr uint32_t kSectionAlignment = 64;
inline constexpr uint32_t kNone = 0xffffffff;

// These bound the stacks of queries, which allocate nothing.
inline constexpr uint32_t kMaxTreeDepth = 256;
inline constexpr uint32_t kMaxBvhDepth = 64;
inline constexpr uint32_t kMaxPortalCorners = 16;
inline constexpr uint32_t kMaxDoorZones = 4096;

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

  std::array<double, 3> origin;
  double area;
  Box bounds;
  Box domain;  // no point outside it has a cell
  Float3 treeCentre;
  uint32_t treeRoot;
  Slice looseChunks;  // of cell chunks: listed from everywhere
  uint32_t doorPortals;
  uint32_t flags;
};

/// Consecutive triangles that share every attribute.
struct Surface {
  static constexpr uint32_t kKinds = 7;
  static constexpr uint32_t kTwoSided = 1;

  uint32_t firstTriangle;
  uint32_t firstInObject;
  uint32_t object, material;
  uint32_t layers;
  uint32_t door;
  uint32_t kind;
  uint32_t flags;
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
  static constexpr uint32_t kSeesEverything = 1;

  Box bounds;
  float volume;
  uint32_t zone;  // cells of one zone are connected with every door closed
  Slice portals;
  Slice chunks;
  uint32_t firstPvsWord;
  uint32_t flags;
};

struct Portal {
  Float3 normal;
  std::array<uint32_t, 2> cells;  // front, back
  uint32_t door;
  Slice corners;
};

/// Triangles of one surface that are listed together. It ends where the next chunk begins.
struct Chunk {
  uint32_t firstSlot;
  uint32_t surface;
};

struct BvhNode {
  static constexpr uint32_t kWidth = 8;
  // A child is a node's index, or kLeaf | first triangle << kCountBits | (count - 1).
  static constexpr uint32_t kLeaf = 1U << 31;
  static constexpr uint32_t kCountBits = 3;

  std::array<std::array<float, kWidth>, 6> bounds;  // min x, max x, min y, max y, min z, max z
  std::array<uint32_t, kWidth> children;
};

/// Where a BVH leaf lies among the packet words: rows of `count` words, one word a triangle.
struct Packet {
  static constexpr uint32_t kTriangleRow = 0;
  static constexpr uint32_t kSurfaceRow = 1;
  static constexpr uint32_t kFirstCornerRow = 2;  // then x, y, z of each corner, as floats
  static constexpr uint32_t kRows = 11;
  static constexpr uint32_t kPaddingWords = 8;  // lets the last row be loaded eight wide

  explicit constexpr Packet(uint32_t child)
      : firstWord(uint64_t{(child & ~BvhNode::kLeaf) >> BvhNode::kCountBits} * kRows),
        count((child & (BvhNode::kWidth - 1)) + 1) {}

  uint64_t firstWord;
  uint32_t count;
};

/// The 32-bit words that hold `bits` bits.
constexpr uint64_t wordsFor(uint64_t bits) { return (bits + 31) / 32; }

}  // namespace warren::format

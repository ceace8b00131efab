// What the faces near a plane cover of it.
#pragma once

#include "compiler/stages/space/flat.hpp"
#include "compiler/stages/space/space.hpp"

namespace warren {

/// Eight lines, laid out so that the compiler can test them side by side.
struct LineBlock {
  static constexpr uint32_t kSize = 8;
  using Values = std::array<double, kSize>;

  Values x, y, offsets;
};

/// The shadow of the part of one face that is near the plane, grown on every side.
struct Cover {
  std::array<double, 4> hullX, hullY;  // of four points around it before it grew
  format::Slice blocks;                // it lies in front of all their lines
  uint32_t door;
  Barrier barrier;
  bool facesFront;
};

/// Holds scratch memory, so keep one for each thread.
class Covers {
 public:
  explicit Covers(const Space& space);

  /// Finds those that may reach a portal. Where they overlap, the earlier counts.
  void find(const flat::Chart& chart, flat::Corners portal);

  uint32_t size() const { return uint32_t(covers_.size()); }
  const Cover& operator[](uint32_t index) const { return covers_[index]; }

  /// How far a cover may reach past a line beyond its hull, in the line's heights.
  double reachOver(const flat::Line& line) const {
    return 2 * space_.tolerances.coverGrowth * std::sqrt(dot(line.normal, line.normal));
  }

  /// Nothing if the cover misses the polygon, and otherwise a bit for each edge that may cut it.
  std::optional<uint64_t> edgesAcross(const Cover& cover, flat::Corners polygon) const;
  flat::Line edge(const Cover& cover, int index) const {
    const LineBlock& block = blocks_[cover.blocks.first + index / LineBlock::kSize];
    const size_t lane = index % LineBlock::kSize;
    return {{block.x[lane], block.y[lane]}, block.offsets[lane]};
  }
  bool contains(const Cover& cover, flat::Point point) const {
    return edgesAcross(cover, {&point, 1}).has_value();
  }

 private:
  void add(const Face& face, const flat::Chart& chart, const Boundsd& near);
  void outline(Cover& cover);

  const Space& space_;
  std::vector<std::pair<double, uint32_t>> doors_;  // by their planes' distance from the origin
  std::vector<uint32_t> triangles_;
  std::vector<uint64_t> rankedFaces_;
  std::vector<flat::Point> shadow_;
  std::vector<Cover> covers_;
  std::vector<LineBlock> blocks_;
};

}  // namespace warren

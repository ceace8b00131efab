// What the faces near a plane cover of it.
//
// The plain method subtracts the faces that lie in a portal's plane. In a real mesh the faces of a
// wall miss each other by hairs, and a hairline would leak. So each face that runs near the plane
// casts a shadow on it, which is grown by half the gap. Two faces that are less than the gap apart
// then have covers that overlap, and two that are twice as far apart do not.
//
//        face  ___________  ____________  face
//       plane  ------------------------------
//      covers  ============
//                         ===============
#pragma once

#include "compiler/stages/faces/faces.hpp"
#include "compiler/stages/portals/flat.hpp"

namespace warren {

/// Eight lines, laid out so that the compiler can test them side by side.
struct LineBlock {
  static constexpr uint32_t kSize = 8;
  using Values = std::array<double, kSize>;

  Values x, y, offsets;
};

/// The shadow of the part of one face that is near the plane, grown on every side.
struct Cover {
  /// A face that meets the plane at an angle covers only a strip of it.
  bool isStrip() const { return width < Bounds::kFar; }

  std::array<double, 4> hullX, hullY;  ///< These four points enclose the shadow before it is grown.
  format::Slice shadow;
  flat::Point lengthwise;  ///< This unit vector runs along the shadow's longest edge.
  format::Slice edges;     ///< These LineBlocks face inward. They are made when first needed.
  double width;            ///< The width is endless if the face is parallel to the plane.
  uint32_t face;
  Barrier barrier;
  bool facesFront;
};

/// The covers of one portal at a time. It holds scratch memory, so keep one for each thread.
class Covers {
 public:
  Covers(const Geometry& geometry, const Faces& faces);

  /// Finds the covers that may reach a portal. Where they overlap, the earlier counts.
  void find(const flat::Basis& basis, flat::Points portal);

  uint32_t size() const { return uint32_t(covers_.size()); }
  const Cover& operator[](uint32_t index) const { return covers_[index]; }

  /// Returns the most by which growing can raise a cover over a line, in the line's heights.
  double growthOver(const flat::Line& line) const {
    return 2 * tolerances_.coverGrowth * std::sqrt(dot(line.normal, line.normal));
  }

  /// Returns a bit for each edge of a cover that may cut the polygon, or nothing if the cover
  /// misses the polygon.
  std::optional<uint64_t> edgesAcross(uint32_t which, flat::Points polygon);
  flat::Line edge(const Cover& cover, int index) const {
    const LineBlock& block = blocks_[cover.edges.first + index / LineBlock::kSize];
    const size_t lane = index % LineBlock::kSize;
    return {{block.x[lane], block.y[lane]}, block.offsets[lane]};
  }

  /// Whether a point lies over the face itself, and not in what the cover adds to close cracks: its
  /// growth, or the thin strip of a face that runs steeply through the plane.
  bool isOverFace(const Cover& cover, flat::Point point) const;

 private:
  void rankNearbyFaces(const Planed& plane, const Boundsd& near);
  void add(uint32_t index, const flat::Basis& basis, const Boundsd& near);
  Boundsd addShadow(std::span<const Vec3d> corners, const flat::Basis& basis);
  void measure(Cover& cover) const;
  void findEdges(Cover& cover);

  const Tracer& tracer_;
  const Tolerances& tolerances_;
  const Faces& faces_;
  /// The doors are sorted by their planes' distances from the origin.
  std::vector<std::pair<double, uint32_t>> doors_;
  std::vector<uint32_t> triangles_;
  uint32_t search_ = 0;
  std::vector<uint32_t> lastSearches_;  ///< Each face remembers the last search that found it.
  std::vector<uint64_t> rankedFaces_;
  std::vector<flat::Point> shadows_;
  std::vector<Cover> covers_;
  std::vector<LineBlock> blocks_;
};

}  // namespace warren

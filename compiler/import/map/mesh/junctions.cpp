#include "compiler/import/map/mesh/junctions.hpp"

#include <algorithm>
#include <tuple>

#include "compiler/import/triangulate.hpp"

namespace warren::map {
namespace {

bool comesBefore(Vec3d a, Vec3d b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); }

/// A k-d tree of distinct points, in an array: the middle of a range is the median along its axis.
class PointTree {
 public:
  explicit PointTree(std::vector<Vec3d> points) : points_(std::move(points)) {
    std::ranges::stable_sort(points_, comesBefore);
    points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
    axes_.resize(points_.size());
    build(0, points_.size());
  }

  const std::vector<Vec3d>& points() const { return points_; }

  /// Calls `visit` with the index of each point within `reach` of the segment, and of some others.
  template <class Visitor>
  void forEachNear(Vec3d from, Vec3d to, double reach, const Visitor& visit) const {
    descend(0, points_.size(), from, to, reach, visit);
  }

 private:
  void build(size_t first, size_t end) {
    if (end - first < 2) return;
    const std::span range = std::span(points_).subspan(first, end - first);
    const int axis = longestAxis(boundsOf(range).size());
    const size_t middle = first + range.size() / 2;
    // With no ties, every standard library builds the same tree.
    std::ranges::nth_element(range, range.begin() + ptrdiff_t(range.size() / 2),
                             [axis](Vec3d a, Vec3d b) {
                               return a[axis] != b[axis] ? a[axis] < b[axis] : comesBefore(a, b);
                             });
    axes_[middle] = axis;
    build(first, middle);
    build(middle + 1, end);
  }

  template <class Visitor>
  void descend(size_t first, size_t end, Vec3d from, Vec3d to, double reach,
               const Visitor& visit) const {
    if (first == end) return;
    const size_t middle = first + (end - first) / 2;
    const int axis = axes_[middle];
    const double split = points_[middle][axis];
    if (from[axis] > to[axis]) std::swap(from, to);
    const bool reachesLow = from[axis] <= split + reach;
    const bool reachesHigh = to[axis] >= split - reach;
    auto at = [&](double height) {
      return pointAlong(from, to, (height - from[axis]) / (to[axis] - from[axis]));
    };
    if (reachesLow && reachesHigh) visit(middle);
    if (reachesLow)
      descend(first, middle, from, to[axis] > split + reach ? at(split + reach) : to, reach, visit);
    if (reachesHigh)
      descend(middle + 1, end, from[axis] < split - reach ? at(split - reach) : from, to, reach,
              visit);
  }

  std::vector<Vec3d> points_;
  std::vector<int> axes_;
};

PointTree cornersOfAll(std::span<const Face> faces) {
  std::vector<Vec3d> points;
  for (const Face& face : faces)
    for (const Corner& corner : face.corners) points.push_back(corner.position);
  return PointTree(std::move(points));
}

/// Moves each corner to the first that is within `reach` of it and has not itself been moved.
void weldCorners(std::span<Face> faces, double reach) {
  const PointTree tree = cornersOfAll(faces);
  const std::vector<Vec3d>& points = tree.points();
  std::map<Vec3d, Vec3d, decltype(&comesBefore)> moves(comesBefore);
  for (size_t index = 0; index < points.size(); ++index) {
    if (moves.contains(points[index])) continue;
    tree.forEachNear(points[index], points[index], reach, [&](size_t other) {
      if (other > index && distance(points[other], points[index]) <= reach)
        moves.emplace(points[other], points[index]);
    });
  }
  for (Face& face : faces)
    for (Corner& corner : face.corners)
      if (const auto move = moves.find(corner.position); move != moves.end())
        corner.position = move->second;
}

class JunctionMender {
 public:
  JunctionMender(std::span<const Face> faces, double tolerance, std::vector<Face>& result)
      : tree_(cornersOfAll(faces)), tolerance_(tolerance), result_(result) {}

  /// A new diagonal may itself pass through a corner, such as that of a door which stands on the
  /// face, so each triangle is mended in turn.
  void mend(const Face& face, int depth = 0) {
    constexpr int kMostDepth = 8;
    const std::vector<Corner> ring = ringOf(face);
    if (ring.size() < 3) return;
    std::vector<Vec3d> positions;
    std::vector<uint32_t> order;
    for (const Corner& corner : ring) {
      order.push_back(uint32_t(positions.size()));
      positions.push_back(corner.position);
    }
    std::vector<std::array<uint32_t, 3>> triangles;
    triangulator_.triangulate(positions, order, triangles);
    for (const auto [a, b, c] : triangles) {
      if (isSliver(positions[a], positions[b], positions[c], face.normal)) continue;
      Face triangle{{ring[a], ring[b], ring[c]}, face.normal, face.batch, face.hull};
      if (ring.size() == 3 || depth == kMostDepth)
        result_.push_back(std::move(triangle));
      else
        mend(triangle, depth + 1);
    }
  }

 private:
  /// The face across a sliver's longest edge gains the third corner, and so closes the gap.
  bool isSliver(Vec3d a, Vec3d b, Vec3d c, Vec3d normal) const {
    const double longest = std::max({distance(a, b), distance(b, c), distance(c, a)});
    return !(dot(cross(b - a, c - a), normal) > tolerance_ * longest);
  }

  /// The face's corners, with all that lie along its edges, and none twice.
  std::vector<Corner> ringOf(const Face& face) const {
    std::vector<Corner> ring;
    auto holds = [](const auto& corners, Vec3d point) {
      return std::ranges::find(corners, point, &Corner::position) != corners.end();
    };
    for (size_t i = 0; i < face.corners.size(); ++i) {
      const Corner& from = face.corners[i];
      const Corner& to = face.corners[(i + 1) % face.corners.size()];
      if (!holds(ring, from.position)) ring.push_back(from);
      for (const auto& [t, index] : pointsOn(from.position, to.position)) {
        Corner corner = cornerAlong(from, to, t);
        corner.position = tree_.points()[index];
        if (!holds(face.corners, corner.position) && !holds(ring, corner.position))
          ring.push_back(corner);
      }
    }
    return ring;
  }

  /// The points along an edge in order, each with its share of the way.
  std::vector<std::pair<double, size_t>> pointsOn(Vec3d from, Vec3d to) const {
    std::vector<std::pair<double, size_t>> found;
    if (from == to) return found;
    const Vec3d edge = to - from;
    tree_.forEachNear(from, to, tolerance_, [&](size_t index) {
      const Vec3d offset = tree_.points()[index] - from;
      const double t = dot(offset, edge) / dot(edge, edge);
      if (t > 0 && t < 1 && length(offset - edge * t) <= tolerance_) found.emplace_back(t, index);
    });
    std::ranges::sort(found);
    return found;
  }

  PointTree tree_;
  double tolerance_;
  std::vector<Face>& result_;
  Triangulator triangulator_;
};

}  // namespace

void mendJunctions(MapFaces& map, double tolerance) {
  std::vector<Face> shown, result;
  for (Face& face : map.faces)
    (map.batches[face.batch].isShown() ? shown : result).push_back(std::move(face));
  weldCorners(shown, 2 * tolerance);
  JunctionMender mender(shown, tolerance, result);
  for (const Face& face : shown) mender.mend(face);
  map.faces = std::move(result);
}

}  // namespace warren::map

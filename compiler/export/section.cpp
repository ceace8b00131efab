#include "compiler/export/section.hpp"

#include <map>

#include "compiler/export/volume_shapes.hpp"
#include "warren/collision.hpp"

namespace warren {
namespace {

constexpr Vec3d kUp{0, 1, 0};
constexpr double kClearance = 0.05;  // metres: how far from a face its surroundings are probed

Planed above(double height) { return {kUp, -height}; }

class CrossSectionCutter {
 public:
  CrossSectionCutter(const Level& level, const Storey& storey, double pixelSize)
      : level_(level), storey_(storey), pixelSize_(pixelSize) {}

  CrossSection cut() && {
    const Bounds bounds = level_.info().bounds;
    const auto square = hugePortal(above(storey_.floor + kCutHeight), Boundsd(bounds));
    std::map<uint32_t, std::vector<Polygon>> air;
    cutByCells(level_, {square.begin(), square.end()},
               [&](uint32_t cell, const Polygon& piece) { air[cell].push_back(piece); });
    for (auto& [cell, pieces] : air) section_.air.push_back({cell, std::move(pieces)});

    for (uint32_t index = 0; index < level_.info().triangles; ++index) addTriangle(index);
    for (auto& [key, pieces] : floors_) section_.floors.push_back({key.second, std::move(pieces)});

    for (uint32_t index = 0; index < level_.info().portals; ++index) {
      const Portal portal = level_.portal(index);
      if (std::abs(portal.plane.normal.y) < 0.99F)
        trace(toPolygon(portal.corners), index, section_.portals, nullptr);
    }
    for (uint32_t index = 0; index < level_.info().volumes; ++index) addVolume(index);
    return std::move(section_);
  }

 private:
  /// A volume that lies under or over the cut, as a pool does, is cut where it comes nearest.
  void addVolume(uint32_t index) {
    const Boundsd bounds(level_.volume(index).bounds);
    const double margin = bounds.size().y / 16;
    const double height =
        std::clamp(storey_.floor + kCutHeight, bounds.min.y + margin, bounds.max.y - margin);
    if (!storey_.contains(height)) return;
    for (const Polygon& facet : facetsOf(level_, index))
      if (const Polygon ends = crossings(facet, height); ends.size() >= 2)
        section_.volumes.push_back({ends.front(), ends.back(), index});
  }

  void addTriangle(uint32_t index) {
    const Triangle triangle = level_.triangle(index);
    const SurfaceKind kind = triangle.kind;
    if (kind == SurfaceKind::Decoration || kind == SurfaceKind::Door ||
        kind == SurfaceKind::Ignored || kind == SurfaceKind::Volume)
      return;
    const Polygon face = toPolygon(triangle.corners);
    const double flatness = std::abs(normalise(areaVector(face)).y);
    if (flatness > kLeastFloorNormalY)
      addFloor(face);
    else
      trace(face, index, section_.walls, flatness < 0.1 ? &section_.ledges : nullptr);
  }

  /// A floor takes the colours of the cells at the height of the cut above it.
  void addFloor(Polygon face) {
    if (areaOf(face) < pixelSize_ * pixelSize_) return;
    if (std::isfinite(storey_.bottom) && !clip(face, above(storey_.bottom))) return;
    if (std::isfinite(storey_.top) && !clip(face, above(storey_.top).flipped())) return;
    if (areaVector(face).y < 0) std::ranges::reverse(face);
    for (Vec3d& corner : face) corner.y += kCutHeight;
    cutByCells(level_, face, [&](uint32_t cell, const Polygon& piece) {
      const Vec3d middle = middleOf(piece);
      const Vec3d foot = middle - kUp * (kCutHeight - kClearance);
      const bool isInStoreyAbove =
          middle.y >= storey_.top && isBlocked(level_, Vec3(foot), Vec3(middle));
      if (!isInStoreyAbove) floors_[{std::floor(middle.y), cell}].push_back(piece);
    });
  }

  /// The storey's highest floor above or below a point.
  std::optional<double> floorAt(Vec3d point) const {
    for (double height : floorsAt(level_, storey_.site, point))
      if (storey_.contains(height)) return height;
    return {};
  }

  /// Cuts an upright face in strips, each at the height that suits the floor in front of it.
  void trace(const Polygon& face, uint32_t source, std::vector<CrossSection::Segment>& cut,
             std::vector<CrossSection::Segment>* underCut) const {
    const Boundsd bounds = boundsOf(face);
    if (bounds.max.y < storey_.bottom || bounds.min.y > storey_.top + kCutHeight) return;
    const int axis = bounds.size().x > bounds.size().z ? 0 : 2;
    Vec3d along;
    along[axis] = 1;
    const Vec3d front = normalise(areaVector(face)) * kClearance;
    const double width = 8 * pixelSize_;
    const auto last = int64_t(std::floor(bounds.max[axis] / width));
    for (auto step = int64_t(std::floor(bounds.min[axis] / width)); step <= last; ++step) {
      Polygon strip = face;
      if (!clip(strip, {along, -double(step) * width}) ||
          !clip(strip, {-along, double(step + 1) * width}))
        continue;
      const std::optional<double> floor = floorAt(middleOf(strip) + front);
      const double height = floor.value_or(storey_.floor) + kCutHeight;
      if (bounds.max.y > height)
        append(crossings(strip, height), axis, source, cut);
      else if (underCut && bounds.size()[axis] > 2 * pixelSize_ &&
               bounds.max.y > (floor ? *floor + kClearance : storey_.floor - kClearance))
        append(strip, axis, source, *underCut);
    }
  }

  static Polygon crossings(const Polygon& face, double height) {
    Polygon points;
    for (size_t i = 0; i < face.size(); ++i)
      if (const auto point = above(height).crossing(face[i], face[(i + 1) % face.size()]))
        points.push_back(*point);
    return points;
  }

  /// Adds the line that spans `points`, or lengthens the last line if it continues that.
  void append(const Polygon& points, int axis, uint32_t source,
              std::vector<CrossSection::Segment>& lines) const {
    if (points.empty()) return;
    auto [from, to] = std::ranges::minmax(points, {}, [&](Vec3d point) { return point[axis]; });
    from.y = to.y = 0;
    if (!lines.empty() && lines.back().source == source &&
        distance(lines.back().to, from) < pixelSize_)
      lines.back().to = to;
    else
      lines.push_back({from, to, source});
  }

  const Level& level_;
  Storey storey_;
  double pixelSize_;
  std::map<std::pair<double, uint32_t>, std::vector<Polygon>> floors_;  // by metre, then by cell
  CrossSection section_;
};

}  // namespace

CrossSection cutCrossSection(const Level& level, const Storey& storey, double pixelSize) {
  return CrossSectionCutter(level, storey, pixelSize).cut();
}

}  // namespace warren

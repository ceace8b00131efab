// Among flat faces, a shortest way is straight but where it bends round an edge that juts into the
// air. Finding the very points is NP-hard, so the edges are sampled, as in Papadimitriou, "An
// algorithm for shortest-path motion in three dimensions" (1985). A way through the nearest sample
// is longer by about the square of the miss over the length of its legs.
//
// Rays tell whether an edge juts, so the mesh need not be welded, and its parts may overlap.
#include "runtime/sound/waypoints.hpp"

#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// The pitch is the spacing of waypoints along an edge, in metres. They only choose the way, whose
/// bends then slide to where they belong, so it can be wide.
constexpr float kPitch = 3.2F;
/// A rail that is shorter than the pitch is most often of a doorway or a window. From an end close
/// by, a way is longer by up to twice the miss, and the search might then choose another.
constexpr float kPitchOfOpening = kPitch / 2;
/// A blunt edge bends a way so little that it matters less where.
constexpr float kPitchOfCurve = 8;
/// A long edge gets no more waypoints than this, so that their count follows that of the triangles.
constexpr float kMostOnEdge = 24;

/// Relief that is fewer metres deep than this, such as a skirting board or the joints of a floor,
/// gets no waypoints, and edges that lie closer together share theirs.
constexpr float kLeastRelief = 0.3F;
/// A waypoint stands off its edge by this many metres, since a leg between neighbours
/// on a curved wall must clear the bulge between them.
constexpr float kStandoff = kLeastRelief / 8;
/// The cosine within which two edges face the same way.
constexpr float kSameWay = 0.9F;

class EdgeSampler {
 public:
  EdgeSampler(const Walls& walls, const Districts& districts)
      : walls_(walls), districts_(districts), byDistrict_(districts.size()) {}

  std::vector<std::vector<Waypoint>> run(std::span<const Panel> panels) && {
    for (const Panel& panel : panels) {
      const float area = length(areaVector(panel.outline()));
      for (size_t i = 0; i < panel.count && panel.door == kNone; ++i) {
        const Vec3 start = panel.corners[i];
        const Vec3 end = panel.corner(i + 1);
        sampleEdge({start, end, panel.normal, area < kLeastRelief * distance(start, end)});
      }
    }
    return std::move(byDistrict_);
  }

 private:
  struct Edge {
    Vec3 start, end;
    Vec3 normal;    // of its panel
    bool isNarrow;  // The panel is, so its waypoints may stand in for those of the next edges.
  };

  void sampleEdge(const Edge& edge) {
    // In a fine mesh, short edges are passed over until their lengths add up to enough.
    const float size = distance(edge.start, edge.end);
    unsampled_ += size;
    if (!(unsampled_ >= kLeastRelief / 2)) return;
    unsampled_ = 0;
    const Vec3 outward = normalise(cross(edge.end - edge.start, edge.normal));
    for (const Vec3 side : {edge.normal, -edge.normal}) {
      // The samples go out from the middle, which tells how close they need to be.
      const Vec3 middle = (edge.start + edge.end) / 2;
      const float pitch = std::max(consider(edge, middle, side, outward), size / kMostOnEdge);
      const float count = std::ceil((size / pitch - 1) / 2);  // on each side
      const Vec3 step = (edge.end - edge.start) / (2 * count + 1);
      for (int sample = 1; float(sample) <= count; ++sample)
        for (const Vec3 way : {step, -step})
          consider(edge, middle + way * float(sample), side, outward);
    }
  }

  /// Adds a waypoint at a point of an edge, if that juts. A ray from before the face and past the
  /// edge finds the next face. An edge that is
  /// sharper than a right angle gets a waypoint from each of its faces. Returns the pitch that the
  /// edge needs there.
  float consider(const Edge& edge, Vec3 point, Vec3 normal, Vec3 outward) {
    constexpr float kLeastTurn = 2e-3F;  // a sine; less is the rounding of a flat wall
    constexpr float kSlackOfCorner = 0.1F;
    constexpr float kSlackOfCurve = 0.4F;  // reaches the next waypoint round it

    const Vec3 offset = (normal + outward) * kStandoff;
    const Vec3 position = point + offset;
    const auto beyond = walls_.firstHit(position, position - normal * (2 * kStandoff));
    const Vec3 other = beyond ? beyond->normal : outward;
    const float turn = dot(other, outward);
    const bool isBlunt = dot(normal, other) > Waypoint::kBlunt;
    const float pitch = isBlunt && std::abs(turn) >= kLeastTurn ? kPitchOfCurve : kPitch;
    if (turn < kLeastTurn) return pitch;
    const Vec3 onward = outward * dot(other, normal) - normal * turn;
    if (isShallow(position, onward, other) || isShallow(position, -outward, normal)) return pitch;

    const bool isCurved = edge.isNarrow && isBlunt;
    const Vec3 along = normalise(edge.end - edge.start);
    Waypoint waypoint{
        position,
        {normal, other},
        isCurved ? kSlackOfCurve : kSlackOfCorner,
        {edge.start + offset + along * kStandoff, edge.end + offset - along * kStandoff}};
    const uint32_t district = districtBefore(waypoint);
    // The face must border on the same air.
    if (district == kNone || isCrowded(waypoint, district, along, pitch) ||
        walls_.firstHit(point + (normal - outward) * (kStandoff / 4), position))
      return pitch;
    for (const Vec3 face : {onward, -outward}) trimRail(waypoint, face * (2 * kStandoff));
    if (isBlunt || distance(waypoint.rail[0], waypoint.rail[1]) > kPitch)
      byDistrict_[district].push_back(waypoint);
    else
      spreadAlongRail(waypoint, district, along);
    return pitch;
  }

  /// An edge may jut for only a part of its length, as a wall's does over a doorway. So a rail ends
  /// where a wall stands on the face of the edge that lies `aside` from it.
  void trimRail(Waypoint& waypoint, Vec3 aside) const {
    const Vec3 from = waypoint.position;
    for (Vec3& end : waypoint.rail) {
      const Vec3 way = normalise(end - from);
      if (const auto hit = walls_.firstHit(from + aside, end + way * kStandoff + aside))
        end = from + way * std::max(distance(from + aside, hit->point) - kStandoff, 0.0F);
    }
  }

  /// Adds a waypoint in the middle of each equal stretch of a short rail, so that those on the two
  /// sides of a wall lie level. In a wall of no thickness, nothing trims a rail where the edge no
  /// longer juts. A waypoint that would lie there stays where it was found.
  void spreadAlongRail(const Waypoint& found, uint32_t district, Vec3 along) {
    const auto [start, end] = found.rail;
    const float count = std::floor(distance(start, end) / kPitchOfOpening) + 1;
    for (int stretch = 0; float(stretch) < count; ++stretch) {
      const Vec3 middle = pointAlong(start, end, (float(stretch) + 0.5F) / count);
      Waypoint waypoint = found;
      if (!walls_.firstHit(middle, middle - found.normals[0] * (2 * kStandoff)))
        waypoint.position = middle;
      if (!isCrowded(waypoint, district, along, distance(start, end) / count))
        byDistrict_[district].push_back(waypoint);
    }
  }

  /// Whether a face soon runs into a wall, as the top of a skirting board does. The wall in the
  /// notch of a corner does not count, since a slanting line gets past it.
  bool isShallow(Vec3 position, Vec3 along, Vec3 normal) const {
    return walls_.firstHit(position, position + along * kLeastRelief) &&
           walls_.firstHit(position, position + (along + normal) * kLeastRelief);
  }

  static Vec3 facingOf(const Waypoint& at) { return normalise(at.normals[0] + at.normals[1]); }

  /// A waypoint lies in the skin of its edge, and belongs to the air beyond that.
  uint32_t districtBefore(const Waypoint& waypoint) const {
    for (const float away : {kLeastRelief / 3, kLeastRelief})
      if (const uint32_t chamber =
              districts_.chamberAt(waypoint.position + facingOf(waypoint) * away);
          chamber != kNone)
        return districts_.districtOf(chamber);
    return kNone;
  }

  /// Whether a waypoint that faces the same way lies within the least relief of this one's edge,
  /// and under half a pitch along it, with no wall between.
  bool isCrowded(const Waypoint& waypoint, uint32_t district, Vec3 along, float pitch) const {
    const float reach = 0.48F * pitch;
    return std::ranges::any_of(byDistrict_[district], [&](const Waypoint& other) {
      const Vec3 way = other.position - waypoint.position;
      if (dot(way, way) >= reach * reach) return false;
      const float aside = length(cross(way, along));
      if (aside >= kLeastRelief || dot(facingOf(other), facingOf(waypoint)) <= kSameWay)
        return false;
      if (aside >= kStandoff) return !walls_.firstHit(waypoint.position, other.position);
      // The lintels of two doorways may be in line, with a pier between them.
      return std::ranges::none_of(waypoint.normals, [&](Vec3 normal) {
        const Vec3 behind = normal * (-2 * kStandoff);
        return !waypoint.isBlunt() &&
               walls_.firstHit(waypoint.position + behind, other.position + behind);
      });
    });
  }

  const Walls& walls_;
  const Districts& districts_;
  float unsampled_ = 0;  // the length of edge since the last sample
  std::vector<std::vector<Waypoint>> byDistrict_;
};

}  // namespace

std::vector<std::vector<Waypoint>> findWaypoints(const Walls& walls, std::span<const Panel> panels,
                                                 const Districts& districts) {
  return EdgeSampler(walls, districts).run(panels);
}

}  // namespace warren

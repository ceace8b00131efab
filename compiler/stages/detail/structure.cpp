// A piece is structure if it is a broad sheet, or if it is a part of one, as a brick or a hatch is
// of a wall. Size tells the first, and rays the second: round a point of a wall, a ring of parallel
// rays meets more wall, facing the same way. Round a point of a chair, a cable or a leaf, it does
// not. A picture passes that test, but it adds nothing, since there is structure behind it.
//
// A wrong choice costs time or culling, and never correctness. Detail hides nothing, and the
// plugs stage takes back any that the level turns out to need.
#include "compiler/stages/detail/structure.hpp"

#include <boost/container/static_vector.hpp>

#include "compiler/stages/mesh/samples.hpp"
#include "compiler/support/parallel.hpp"
#include "warren/geometry/plane.hpp"

namespace warren {
namespace {

// Furniture is made for people, so these lengths are metres. They shrink for a level that is too
// small to be in metres.

/// A piece that is this wide in two directions is larger than furniture.
constexpr double kSheetWidth = 3;
/// A sheet's area is at least this share of the rectangle of those two widths. A cable's is not.
constexpr double kSheetFill = 0.1;
/// A flat piece as large as a door, and of a few large triangles, may be a partition. It costs next
/// to nothing, and the ring of rays would miss one in a narrow passage.
constexpr double kPanelWidth = 1;
constexpr double kPanelHeight = 2;
constexpr double kAreaForPanelTriangle = 0.1;
/// A triangle must hide this many square metres to be worth a plane in the tree.
constexpr double kAreaForTriangle = 0.002;

/// The ring of rays is wide enough to step off a table or a bed.
constexpr double kRingRadius = 1;
/// A wall's relief may stand this far out of its plane.
constexpr double kRelief = 0.5;
/// Two faces are turned the same way from this cosine on. One leaf of a bush in ten passes.
constexpr double kSameWay = 0.9;

constexpr uint32_t kMostSamples = 8;
/// A piece needs this many samples that plug a wall, since one may lie in a wall by chance.
constexpr uint32_t kLeastPlugs = 2;
/// With this share of its area in a wall, a piece closes a hole there, however fine it is.
constexpr double kShareOfHatch = 0.35;

class PieceJudge {
 public:
  PieceJudge(const Geometry& geometry, const Structure& structure)
      : geometry_(geometry),
        structure_(structure),
        metre_(std::min(1.0, geometry.mesh.diagonal() / (2 * kSheetWidth))) {}

  /// Whether a piece is a broad sheet or a panel, whose triangles are large enough to be worth
  /// planes.
  bool isSheet(uint32_t index) const {
    const Piece& piece = structure_.pieces.list[index];
    const Vec3d size = piece.bounds.size();
    std::array sides = {size.x, size.y, size.z};
    std::ranges::sort(sides);
    const auto [thickness, width, height] = sides;
    const bool isBroad = width > kSheetWidth * metre_;
    const bool isPanel = thickness < kRelief * metre_ && width > kPanelWidth * metre_ &&
                         height > kPanelHeight * metre_ &&
                         meanTriangleArea(index) > kAreaForPanelTriangle * metre_ * metre_;
    const bool isFilled = piece.area > kSheetFill * width * height;
    return (isBroad || isPanel) && isFilled && isWorthPlanes(index, 1);
  }

  /// Returns those of a piece's samples that have wall all round them.
  std::vector<SurfaceSample> samplesInWall(uint32_t piece) const {
    std::vector<SurfaceSample> samples = sampleSurface(
        geometry_.mesh, geometry_.frame, structure_.pieces.triangles[piece], sampleCountOf(piece));
    std::erase_if(samples, [&](const SurfaceSample& sample) { return !isInWall(sample, piece); });
    return samples;
  }

  /// Whether enough of a piece's samples in a wall lie where the structure so far has none.
  bool plugsWall(uint32_t piece, std::span<const SurfaceSample> samplesInWall) const {
    auto isStructure = [&](uint32_t triangle) { return structure_.holds(triangle); };
    uint32_t plugs = 0;
    for (const auto& [point, normal] : samplesInWall) {
      const Vec3d relief = normal * (kRelief * metre_);
      if (!geometry_.tracer.isBlocked(point + relief, point - relief, isStructure,
                                      Sides::FrontOnly))
        ++plugs;
    }
    const double share = double(plugs) / sampleCountOf(piece);
    return plugs >= kLeastPlugs && (share >= kShareOfHatch || isWorthPlanes(piece, share));
  }

  double meanTriangleArea(uint32_t piece) const {
    return structure_.pieces.list[piece].area / double(structure_.pieces.triangles[piece].size());
  }

 private:
  uint32_t sampleCountOf(uint32_t piece) const {
    return std::clamp(uint32_t(structure_.pieces.triangles[piece].size()), kLeastPlugs,
                      kMostSamples);
  }

  /// Whether a piece is worth its planes in the tree, if `share` of its area hides something.
  bool isWorthPlanes(uint32_t piece, double share) const {
    return meanTriangleArea(piece) * share > kAreaForTriangle * metre_ * metre_;
  }

  /// Casts a ring of rays round a sample, against its normal. The sample is in a wall if half of
  /// them meet faces that are turned its way. Where the wall ends at a floor or a corner, the rays
  /// that lie beyond that do not count.
  bool isInWall(const SurfaceSample& sample, uint32_t piece) const {
    constexpr double kSlant = 0.7071;
    constexpr std::array<double, 8> kCosines = {1, kSlant, 0, -kSlant, -1, -kSlant, 0, kSlant};
    constexpr std::array<double, 8> kSines = {0, kSlant, 1, kSlant, 0, -kSlant, -1, -kSlant};
    constexpr size_t kLeastHits = 2;
    const auto [u, v] = Planed{sample.normal, 0}.tangents();
    const Vec3d relief = sample.normal * (kRelief * metre_);
    boost::container::static_vector<Vec3d, kCosines.size()> misses;
    for (size_t ray = 0; ray < kCosines.size(); ++ray) {
      const Vec3d point =
          sample.point + (u * kCosines[ray] + v * kSines[ray]) * (kRingRadius * metre_);
      const auto hit = geometry_.tracer.firstHit(point + relief, point - relief);
      if (!hit || hit->facing < kSameWay) misses.push_back(point);
    }
    const size_t hits = kCosines.size() - misses.size();
    if (hits < kLeastHits) return false;

    const Vec3d lift = sample.normal * geometry_.tolerances.gap;
    auto endsWall = [&](uint32_t triangle) {
      return structure_.holds(triangle) || structure_.pieces.ofTriangles[triangle] == piece;
    };
    size_t countedMisses = 0;
    for (const Vec3d miss : misses)
      if (!geometry_.tracer.isBlocked(sample.point + lift, miss + lift, endsWall)) ++countedMisses;
    return hits >= countedMisses;
  }

  const Geometry& geometry_;
  const Structure& structure_;
  double metre_;  ///< The lengths above are scaled by this, which is 1 in all but a tiny level.
};

/// Makes structure of whatever a door or its outline touches, or air would get round the door.
void holdDoorFrames(const Geometry& geometry, Structure& structure) {
  auto promote = [&](uint32_t touched) {
    if (structure.mayPromote(touched))
      structure.holdsPiece[structure.pieces.ofTriangles[touched]] = true;
  };
  for (const Doorway& doorway : structure.doorways) std::ranges::for_each(doorway.frame, promote);
  for (uint32_t triangle = 0; triangle < geometry.mesh.size(); ++triangle) {
    if (geometry.mesh.kindOf(triangle) != SurfaceKind::Door) continue;
    const auto corners = geometry.cornersOf(triangle);
    for (size_t i = 0; i < 3; ++i) {
      const Vec3d middleOfEdge = (corners[i] + corners[(i + 1) % 3]) / 2;
      geometry.tracer.forEachNear(middleOfEdge, geometry.tolerances.gap, promote);
    }
  }
}

}  // namespace

Structure findStructure(const Geometry& geometry, std::span<const SceneSurface> surfaces,
                        bool autoDetail, ProgressShare progress) {
  Structure structure{findPieces(geometry.mesh, geometry.frame, surfaces), {}, fitDoors(geometry)};
  progress.advance(0.25);
  const PieceJudge judge(geometry, structure);
  std::vector<uint32_t> undecided;
  for (uint32_t piece = 0; piece < structure.pieces.size(); ++piece) {
    const Piece::Mark mark = structure.pieces.list[piece].mark;
    if (mark != Piece::Mark::None) {
      structure.holdsPiece.push_back(mark == Piece::Mark::Structure);
      continue;
    }
    structure.holdsPiece.push_back(!autoDetail || judge.isSheet(piece));
    if (!structure.holdsPiece[piece]) undecided.push_back(piece);
  }

  // Of two pieces that plug the same place, the one with the larger triangles is taken.
  std::ranges::stable_sort(undecided, std::greater(),
                           [&](uint32_t piece) { return judge.meanTriangleArea(piece); });
  std::vector<std::vector<SurfaceSample>> inWall(undecided.size());
  parallelFor(undecided.size(), progress.part(0.6),
              [&](uint32_t index) { inWall[index] = judge.samplesInWall(undecided[index]); });
  for (size_t index = 0; index < undecided.size(); ++index) {
    structure.holdsPiece[undecided[index]] = judge.plugsWall(undecided[index], inWall[index]);
    progress.part(0.15).step(index, undecided.size());
  }
  holdDoorFrames(geometry, structure);
  return structure;
}

}  // namespace warren

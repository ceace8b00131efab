// A piece is structure if it is a broad sheet, or if it is a part of one, as a brick or a hatch is
// of a wall. Size tells the first, and rays the second: round a point of a wall, a ring of parallel
// rays meets more wall, facing the same way. Round a point of a chair, a cable or a leaf, it does
// not. A picture passes that test, but it adds nothing, since there is structure behind it.
//
// A wrong choice costs time or culling, and never correctness. Detail hides nothing, and the
// sealing stage takes back any that the level turns out to need.
#include "compiler/stages/detail/structure.hpp"

#include "compiler/stages/mesh/samples.hpp"
#include "compiler/support/parallel.hpp"
#include "warren/geometry/plane.hpp"

namespace warren {
namespace {

// Furniture is made for people, so these lengths are metres. They shrink for a level that is too
// small to be in metres.

/// A piece this wide in two directions is larger than furniture...
constexpr double kSheetWidth = 3;
/// ...and is a sheet if its area is this share of that rectangle, as a cable's is not.
constexpr double kSheetFill = 0.1;
/// A flat piece as large as a door, and of a few large triangles, may be a partition. It costs next
/// to nothing, and the ring of rays would miss one in a narrow passage.
constexpr double kPanelWidth = 1, kPanelHeight = 2;
constexpr double kAreaForPanelTriangle = 0.1;
/// The square metres that a triangle must hide to pay for its plane.
constexpr double kAreaForTriangle = 0.002;

/// Wide enough to step off a table or a bed.
constexpr double kRingRadius = 1;
/// How far a wall's relief may stand out of its plane.
constexpr double kRelief = 0.5;
/// The cosine within which two faces are turned the same way. One leaf of a bush in ten passes.
constexpr double kSameWay = 0.9;

constexpr uint32_t kMostSamples = 8;
/// One sample of a leaf may lie in a wall by chance.
constexpr uint32_t kLeastPlugs = 2;
/// With this share of its area in a wall, a piece closes a hole there, however fine it is.
constexpr double kShareOfHatch = 0.35;

class Judge {
 public:
  Judge(const Geometry& geometry, const Structure& structure)
      : geometry_(geometry),
        structure_(structure),
        metre_(std::min(1.0, geometry.mesh.diagonal() / (2 * kSheetWidth))) {}

  bool isSheet(uint32_t index) const {
    const Piece& piece = structure_.pieces.list[index];
    const Vec3d size = piece.bounds.size();
    std::array sides = {size.x, size.y, size.z};
    std::ranges::sort(sides);
    const bool isPanel = sides[0] < kRelief * metre_ && sides[1] > kPanelWidth * metre_ &&
                         sides[2] > kPanelHeight * metre_ &&
                         areaForTriangle(index) > kAreaForPanelTriangle * metre_ * metre_;
    return (isPanel || sides[1] > kSheetWidth * metre_) &&
           piece.area > kSheetFill * sides[1] * sides[2] && pays(index, 1);
  }

  /// Those of a piece's samples that have wall all round them.
  std::vector<SurfaceSample> samplesInWall(uint32_t piece) const {
    std::vector<SurfaceSample> samples = sampleSurface(
        geometry_.mesh, geometry_.frame, structure_.pieces.triangles[piece], sampleCountOf(piece));
    std::erase_if(samples, [&](const SurfaceSample& sample) { return !isInWall(sample, piece); });
    return samples;
  }

  /// Whether enough of those are where the structure so far has no wall.
  bool plugsWall(uint32_t piece, std::span<const SurfaceSample> samplesInWall) const {
    const auto plugs = uint32_t(std::ranges::count_if(samplesInWall, [&](const SurfaceSample& at) {
      const Vec3d relief = at.normal * (kRelief * metre_);
      return !geometry_.tracer.isBlocked(
          at.point + relief, at.point - relief,
          [&](uint32_t triangle) { return structure_.holds(triangle); }, Sides::FrontOnly);
    }));
    const double share = double(plugs) / sampleCountOf(piece);
    return plugs >= kLeastPlugs && (share >= kShareOfHatch || pays(piece, share));
  }

  double areaForTriangle(uint32_t piece) const {
    return structure_.pieces.list[piece].area / double(structure_.pieces.triangles[piece].size());
  }

 private:
  uint32_t sampleCountOf(uint32_t piece) const {
    return std::clamp(uint32_t(structure_.pieces.triangles[piece].size()), kLeastPlugs,
                      kMostSamples);
  }

  /// If that share of its area hides something.
  bool pays(uint32_t piece, double share) const {
    return areaForTriangle(piece) * share > kAreaForTriangle * metre_ * metre_;
  }

  /// Half the ring must meet wall. Where the wall ends at a floor or a corner, the part of the ring
  /// that lies beyond does not count.
  bool isInWall(const SurfaceSample& sample, uint32_t piece) const {
    constexpr double kSlant = 0.7071;
    constexpr std::array<std::pair<double, double>, 8> kRing = {{{1, 0},
                                                                 {kSlant, kSlant},
                                                                 {0, 1},
                                                                 {-kSlant, kSlant},
                                                                 {-1, 0},
                                                                 {-kSlant, -kSlant},
                                                                 {0, -1},
                                                                 {kSlant, -kSlant}}};
    constexpr size_t kLeastHits = 2;
    const auto [u, v] = Planed{sample.normal, 0}.tangents();
    const Vec3d relief = sample.normal * (kRelief * metre_);
    std::array<Vec3d, kRing.size()> misses;
    size_t missCount = 0;
    for (const auto& [x, y] : kRing) {
      const Vec3d point = sample.point + (u * x + v * y) * (kRingRadius * metre_);
      const auto hit = geometry_.tracer.firstHit(point + relief, point - relief);
      if (!hit || hit->facing < kSameWay) misses[missCount++] = point;
    }
    const size_t hits = kRing.size() - missCount;
    if (hits < kLeastHits) return false;

    const Vec3d lift = sample.normal * geometry_.tolerances.gap;
    auto endsWall = [&](uint32_t triangle) {
      return structure_.holds(triangle) || structure_.pieces.ofTriangles[triangle] == piece;
    };
    return hits >=
           size_t(std::ranges::count_if(std::span(misses).first(missCount), [&](Vec3d miss) {
             return !geometry_.tracer.isBlocked(sample.point + lift, miss + lift, endsWall);
           }));
  }

  const Geometry& geometry_;
  const Structure& structure_;
  double metre_;
};

/// Whatever a door closes against must stand with it, or air would get round it.
void holdDoorFrames(const Geometry& geometry, Structure& structure) {
  for (uint32_t door = 0; door < geometry.mesh.size(); ++door) {
    if (geometry.mesh.kindOf(door) != SurfaceKind::Door) continue;
    const auto corners = geometry.cornersOf(door);
    for (size_t i = 0; i < 3; ++i)
      geometry.tracer.forEachNear(
          (corners[i] + corners[(i + 1) % 3]) / 2, geometry.tolerances.gap, [&](uint32_t triangle) {
            if (structure.mayPromote(triangle))
              structure.holdsPiece[structure.pieces.ofTriangles[triangle]] = true;
          });
  }
}

}  // namespace

Structure findStructure(const Geometry& geometry, std::span<const SceneSurface> surfaces,
                        bool autoDetail) {
  Structure structure{findPieces(geometry.mesh, geometry.frame, surfaces), {}};
  const Judge judge(geometry, structure);
  std::vector<uint32_t> undecided;
  for (uint32_t piece = 0; piece < structure.pieces.size(); ++piece) {
    const Piece::Mark mark = structure.pieces.list[piece].mark;
    const bool isUnmarked = mark == Piece::Mark::None;
    structure.holdsPiece.push_back(isUnmarked ? !autoDetail || judge.isSheet(piece)
                                              : mark == Piece::Mark::Structure);
    if (isUnmarked && !structure.holdsPiece[piece]) undecided.push_back(piece);
  }

  // Of two pieces that plug the same place, the one with the larger triangles is taken.
  std::ranges::stable_sort(undecided, std::greater(),
                           [&](uint32_t piece) { return judge.areaForTriangle(piece); });
  std::vector<std::vector<SurfaceSample>> inWall(undecided.size());
  parallelFor(undecided.size(),
              [&](uint32_t index) { inWall[index] = judge.samplesInWall(undecided[index]); });
  for (size_t index = 0; index < undecided.size(); ++index)
    structure.holdsPiece[undecided[index]] = judge.plugsWall(undecided[index], inWall[index]);
  holdDoorFrames(geometry, structure);
  return structure;
}

}  // namespace warren

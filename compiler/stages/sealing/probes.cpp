#include "compiler/stages/sealing/probes.hpp"

#include "compiler/stages/mesh/samples.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

constexpr uint32_t kProbes = 256;
constexpr size_t kDirections = 48;

/// Evenly spread and along no axis: a Fibonacci spiral, made without trigonometry, whose last bits
/// differ between libraries.
std::array<Vec3d, kDirections> spreadDirections() {
  constexpr double kCosine = -0.7373688780783197;  // of the golden angle
  constexpr double kSine = 0.6754902942615238;
  std::array<Vec3d, kDirections> directions;
  Vec3d around{0.8, 0, 0.6};
  for (size_t i = 0; i < kDirections; ++i) {
    const double y = (2 * double(i) + 1) / kDirections - 1;
    directions[i] = around * std::sqrt(1 - y * y) + Vec3d{0, y, 0};
    around = {around.x * kCosine - around.z * kSine, 0, around.x * kSine + around.z * kCosine};
  }
  return directions;
}

double sizeOf(const Geometry& geometry) { return geometry.mesh.diagonal(); }

bool touchesLevel(const Geometry& geometry, Vec3d point) {
  return geometry.tracer.isNear(point, geometry.tolerances.gap, [&](uint32_t triangle) {
    return seals(geometry.mesh.kindOf(triangle));
  });
}

AirProbe lookFrom(const Geometry& geometry, Vec3d point) {
  static const auto directions = spreadDirections();
  const Mesh& mesh = geometry.mesh;
  const double reach = sizeOf(geometry) + length(point);
  std::array<double, kDirections> distances{};
  std::array<int, 2> sides{};
  for (size_t i = 0; i < kDirections; ++i) {
    const auto hit = geometry.tracer.firstHit(point, point + directions[i] * reach);
    distances[i] = hit ? reach * hit->t : reach;
    if (!hit) continue;
    const bool isGlass = mesh.isTwoSided(hit->triangle) && !blocksSight(mesh.kindOf(hit->triangle));
    ++sides[hit->facing > 0 || isGlass ? 0 : 1];
  }
  std::ranges::nth_element(distances, distances.begin() + kDirections / 2);
  return {point, double(sides[0]) / kDirections, double(sides[1]) / kDirections,
          distances[kDirections / 2]};
}

/// The line straight out from a face, as far as the next one.
struct Chord {
  Vec3d middle;
  double length;  // 0 if it meets nothing
  bool endsOnFront;
};

/// `side` is 1 for the space before the faces that pass `counts`, and -1 for that behind them.
std::vector<Chord> sampleChords(const Geometry& geometry, double side,
                                Tracer::TriangleTest counts) {
  // Over open ground, a probe stands at this share of the level's size.
  constexpr double kHeightInOpen = 0.01;
  std::vector<uint32_t> triangles;
  for (uint32_t triangle = 0; triangle < geometry.mesh.size(); ++triangle)
    if (counts(triangle)) triangles.push_back(triangle);
  std::vector<Chord> chords;
  const double size = sizeOf(geometry);
  for (const auto [point, normal] :
       sampleSurface(geometry.mesh, geometry.frame, triangles, kProbes)) {
    const Vec3d start = point + normal * (side * geometry.tolerances.gap);
    const Vec3d end = point + normal * (side * size);
    const auto hit = geometry.tracer.firstHit(start, end);
    chords.push_back({pointAlong(start, end, hit ? hit->t / 2 : kHeightInOpen),
                      hit ? hit->t * size : 0, hit && hit->facing > 0});
  }
  return chords;
}

std::vector<Chord> sampleAllChords(const Geometry& geometry, double side) {
  return sampleChords(geometry, side,
                      [&](uint32_t triangle) { return seals(geometry.mesh.kindOf(triangle)); });
}

/// A sixth of the usual way from a wall to the next, which is half a metre under a ceiling of
/// three.
double findNookSize(const Geometry& geometry, const Structure& structure) {
  constexpr double kNooksInRoom = 6;
  std::vector<double> widths;
  for (const Chord& chord :
       sampleChords(geometry, 1, [&](uint32_t triangle) { return structure.holds(triangle); }))
    if (chord.endsOnFront) widths.push_back(chord.length);
  if (widths.empty()) return geometry.tolerances.gap;
  std::ranges::sort(widths);
  return std::max(widths[widths.size() / 2] / kNooksInRoom, geometry.tolerances.gap);
}

std::vector<AirProbe> lookFromEach(const Geometry& geometry, const std::vector<Chord>& chords) {
  std::vector<AirProbe> probes(chords.size());
  parallelFor(chords.size(), [&](uint32_t index) {
    if (!touchesLevel(geometry, chords[index].middle))
      probes[index] = lookFrom(geometry, chords[index].middle);
  });
  return probes;
}

}  // namespace

ProbeSet probeLevel(const Geometry& geometry, const Structure& structure) {
  ProbeSet probeSet{findNookSize(geometry, structure),
                    lookFromEach(geometry, sampleAllChords(geometry, 1))};
  std::erase_if(probeSet.probes,
                [&](const AirProbe& probe) { return probe.medianDistance < probeSet.nookSize; });
  return probeSet;
}

AirProbe lookFromSeed(const Geometry& geometry, InLevel<Vec3d> levelPoint) {
  const Vec3d point = geometry.frame.in(levelPoint);
  if (!touchesLevel(geometry, point)) return lookFrom(geometry, point);
  const double step = 4 * geometry.tolerances.gap;
  std::vector<AirProbe> nearby;
  for (int corner = 0; corner < 8; ++corner) {
    auto along = [&](int bit) { return (corner & bit) == 0 ? step : -step; };
    nearby.push_back(lookFrom(geometry, point + Vec3d{along(1), along(2), along(4)}));
  }
  return std::ranges::max(nearby, {}, [](const AirProbe& l) { return l.fronts - l.backs; });
}

// Each chord stands for an equal area, and so for a volume in proportion to its length.
std::optional<Diagnostic> insideOutWarning(const Geometry& geometry, const ProbeSet& probeSet) {
  constexpr double kMostly = 0.8;
  constexpr double kLeastExcess = 10;  // of the space amid backs over that amid fronts
  constexpr double kLeastShareOfBounds = 0.05;
  // In metres. A crate or a lift is all back faces inside too, but has no room to stand in.
  constexpr double kStandingRoom = 1.5;
  double amidFronts = 0;
  for (const AirProbe& probe : probeSet.probes)
    if (probe.fronts >= kMostly) amidFronts += 2 * probe.medianDistance;

  const std::vector<Chord> chords = sampleAllChords(geometry, -1);
  const std::vector<AirProbe> behind = lookFromEach(geometry, chords);
  double amidBacks = 0;
  AirProbe roomiest;
  for (size_t index = 0; index < chords.size(); ++index) {
    if (behind[index].backs < kMostly) continue;
    amidBacks += chords[index].length;
    if (behind[index].medianDistance > roomiest.medianDistance) roomiest = behind[index];
  }
  const Vec3d size = geometry.mesh.bounds.value.size();
  const double volume = amidBacks * geometry.mesh.area / kProbes / 6;  // six sides of a box
  if (roomiest.medianDistance < kStandingRoom || amidBacks < kLeastExcess * amidFronts ||
      volume < kLeastShareOfBounds * size.x * size.y * size.z)
    return {};
  return Diagnostic{
      DiagnosticCode::InsideOut,
      "the level seems to be inside out: from its largest spaces, mostly back faces are "
      "in sight; if it is, flip the faces with --flip-winding",
      {},
      geometry.frame.out(roomiest.point).value};
}

}  // namespace warren

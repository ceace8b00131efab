#include "compiler/stages/probes/probes.hpp"

#include <numeric>

#include "compiler/stages/mesh/samples.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

constexpr size_t kDirections = 48;

/// Returns directions that are evenly spread and along no axis. They follow a Fibonacci spiral,
/// made without trigonometry, whose last bits differ between libraries.
std::array<Vec3d, kDirections> spreadDirections() {
  constexpr double kCosine = -0.7373688780783197;  // This is the cosine of the golden angle.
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

double reachFrom(const Geometry& geometry, Vec3d point) {
  return geometry.mesh.diagonal() + length(point);
}

bool touchesLevel(const Geometry& geometry, Vec3d point) {
  return geometry.tracer.isNear(point, geometry.tolerances.gap,
                                [&](uint32_t triangle) { return geometry.mesh.seals(triangle); });
}

AirProbe lookFrom(const Geometry& geometry, Vec3d point) {
  AirProbe probe{point};
  std::vector<double> distances;
  lookRound(geometry, point, [&](const Tracer::Hit& hit, double distance) {
    // Glass is drawn from both sides, and its winding says nothing.
    if (hit.facing > 0 || isAlwaysTwoSided(geometry.mesh.kindOf(hit.triangle)))
      ++probe.fronts;
    else
      ++(geometry.mesh.isTwoSided(hit.triangle) ? probe.twoSidedBacks : probe.backs);
    distances.push_back(distance);
  });
  for (double* share : {&probe.fronts, &probe.backs, &probe.twoSidedBacks}) *share /= kDirections;
  distances.resize(kDirections, reachFrom(geometry, point));
  std::ranges::nth_element(distances, distances.begin() + kDirections / 2);
  probe.medianDistance = distances[kDirections / 2];
  return probe;
}

/// A seed that lies on a surface, as a spawn point does on its floor, is moved off it into air.
AirProbe lookFromSeed(const Geometry& geometry, Vec3d point) {
  if (!touchesLevel(geometry, point)) return lookFrom(geometry, point);
  const double step = 4 * geometry.tolerances.gap;
  std::vector<AirProbe> nearby;
  for (int corner = 0; corner < 8; ++corner) {
    auto along = [&](int bit) { return (corner & bit) == 0 ? step : -step; };
    nearby.push_back(lookFrom(geometry, point + Vec3d{along(1), along(2), along(4)}));
  }
  // Both sides of a two-sided floor are drawn, and a seed stands on the upper one.
  return std::ranges::max(nearby, {}, [&](const AirProbe& probe) {
    const bool isAbove = geometry.frame.directionOut(probe.point - point).value.y > 0;
    return probe.fronts - probe.backs + (isAbove ? probe.twoSidedBacks : -probe.twoSidedBacks);
  });
}

/// Returns a sixth of the usual way from a wall to the next, which is half a metre under a ceiling
/// of three.
double findNookSize(const Geometry& geometry, const Structure& structure) {
  constexpr double kNooksInRoom = 6;
  std::vector<double> widths;
  auto isStructure = [&](uint32_t triangle) { return structure.holds(triangle); };
  for (const Chord& chord : sampleChords(geometry, Side::Front, isStructure))
    if (chord.endsOnFront) widths.push_back(chord.length);
  // On wide open ground no line may meet a wall. What stands there is then taken to be for people.
  constexpr double kUsualWidth = 3;
  if (widths.empty()) widths.push_back(std::min(kUsualWidth, geometry.mesh.diagonal() / 2));
  std::ranges::sort(widths);
  return std::max(widths[widths.size() / 2] / kNooksInRoom, geometry.tolerances.gap);
}

/// Returns probes for the sealing triangles that pass `counts`, but none that stands in a nook.
std::vector<AirProbe> probeFaces(const Geometry& geometry, double nookSize,
                                 Tracer::TriangleTest counts) {
  const Mesh& mesh = geometry.mesh;
  auto hasFront = [&](uint32_t triangle) { return mesh.seals(triangle) && counts(triangle); };
  auto hasBack = [&](uint32_t triangle) {
    return mesh.isTwoSided(triangle) && blocksSight(mesh.kindOf(triangle)) && hasFront(triangle);
  };
  std::vector<AirProbe> probes =
      lookFromEach(geometry, sampleChords(geometry, Side::Front, hasFront));
  std::ranges::copy_if(lookFromEach(geometry, sampleChords(geometry, Side::Back, hasBack)),
                       back_inserter(probes), &AirProbe::isInTwoSidedRoom);
  std::erase_if(probes, [&](const AirProbe& probe) { return probe.medianDistance < nookSize; });
  return probes;
}

/// A dome is the largest piece, if all the rest lie well within it. A ground as wide as the dome
/// belongs to it. Returns the probes of those others that stand within their bounds.
std::vector<AirProbe> probeUnderDome(const Geometry& geometry, const Pieces& pieces,
                                     double nookSize) {
  constexpr double kMostShareOfDome = 1.0 / 3;
  if (pieces.list.empty()) return {};
  auto sizeOf = [](const Piece& piece) { return length(piece.bounds.size()); };
  const Piece dome = std::ranges::max(pieces.list, {}, sizeOf);
  auto isSmall = [&](const Piece& piece) {
    return sizeOf(piece) < kMostShareOfDome * sizeOf(dome);
  };
  Boundsd rest;
  for (const Piece& piece : pieces.list)
    if (isSmall(piece)) rest.add(piece.bounds);
  const Boundsd inDome = dome.bounds.grown(length(rest.size()) / 10);
  if (rest.empty() || length(rest.size()) >= kMostShareOfDome * sizeOf(dome) ||
      !inDome.contains(rest.min) || !inDome.contains(rest.max))
    return {};
  std::vector<AirProbe> probes = probeFaces(geometry, 0, [&](uint32_t triangle) {
    return isSmall(pieces.list[pieces.ofTriangles[triangle]]);
  });
  std::erase_if(probes, [&](const AirProbe& probe) {
    return !rest.contains(probe.point) ||
           probe.medianDistance < std::min(nookSize, AirProbe::kStandingRoom / 2);
  });
  return probes;
}

}  // namespace

void lookRound(const Geometry& geometry, Vec3d point,
               Callback<void(const Tracer::Hit&, double)> visit) {
  static const auto directions = spreadDirections();
  const double reach = reachFrom(geometry, point);
  for (const Vec3d direction : directions)
    if (const auto hit = geometry.tracer.firstHit(point, point + direction * reach))
      visit(*hit, reach * hit->t);
}

std::vector<Chord> sampleChords(const Geometry& geometry, Side side, Tracer::TriangleTest counts) {
  // Over open ground, a probe stands at this share of the level's size.
  constexpr double kHeightInOpen = 0.01;
  std::vector<uint32_t> triangles;
  for (uint32_t triangle = 0; triangle < geometry.mesh.size(); ++triangle)
    if (counts(triangle)) triangles.push_back(triangle);
  std::vector<Chord> chords;
  const double size = geometry.mesh.diagonal();
  for (const auto [point, normal] :
       sampleSurface(geometry.mesh, geometry.frame, triangles, kChordCount)) {
    const Vec3d outward = side == Side::Front ? normal : -normal;
    const Vec3d start = point + outward * geometry.tolerances.gap;
    const Vec3d end = point + outward * size;
    const auto hit = geometry.tracer.firstHit(start, end);
    chords.push_back({pointAlong(start, end, hit ? hit->t / 2 : kHeightInOpen),
                      hit ? hit->t * size : 0, hit && hit->facing > 0});
  }
  return chords;
}

std::vector<AirProbe> lookFromEach(const Geometry& geometry, std::span<const Chord> chords) {
  std::vector<AirProbe> probes(chords.size());
  parallelFor(chords.size(), [&](uint32_t index) {
    if (!touchesLevel(geometry, chords[index].middle))
      probes[index] = lookFrom(geometry, chords[index].middle);
  });
  return probes;
}

ProbeSet probeLevel(const Geometry& geometry, const Structure& structure,
                    std::span<const InLevel<Vec3d>> seeds, const Boundsd& box,
                    ProgressShare progress) {
  ProbeSet set;
  for (const InLevel<Vec3d>& seed : seeds)
    if (const Vec3d point = geometry.frame.in(seed); box.contains(point))
      set.seeds.push_back(lookFromSeed(geometry, point));
  set.nookSize = findNookSize(geometry, structure);
  progress.advance(0.3);
  set.probes = probeFaces(geometry, set.nookSize, [](uint32_t /*triangle*/) { return true; });
  progress.advance(0.4);
  if (set.seeds.empty()) set.underDome = probeUnderDome(geometry, structure.pieces, set.nookSize);
  return set;
}

}  // namespace warren

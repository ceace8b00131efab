#include "compiler/stages/leaks/inside_out.hpp"

namespace warren {

// Each chord stands for an equal area, and so for a volume in proportion to its length.
std::optional<Vec3d> findInsideOutRoom(const Findings& findings) {
  constexpr double kMostly = 0.8;
  // The space amid backs must be this many times that amid fronts, and this share of the bounds.
  constexpr double kLeastExcess = 10;
  constexpr double kLeastShareOfBounds = 0.05;
  constexpr double kSidesOfBox = 6;
  const Geometry& geometry = findings.geometry;
  const Mesh& mesh = geometry.mesh;

  double amidFronts = 0;
  for (const AirProbe& probe : findings.probeSet.probes)
    if (probe.drawn() >= kMostly) amidFronts += 2 * probe.medianDistance;
  const std::vector<Chord> chords =
      sampleChords(geometry, Side::Back, [&](uint32_t triangle) { return mesh.seals(triangle); });
  const std::vector<AirProbe> behind = lookFromEach(geometry, chords);
  double amidBacks = 0;
  AirProbe roomiest;
  for (size_t index = 0; index < chords.size(); ++index) {
    if (behind[index].backs < kMostly) continue;
    amidBacks += chords[index].length;
    if (behind[index].medianDistance > roomiest.medianDistance) roomiest = behind[index];
  }
  const Vec3d size = mesh.bounds.value.size();
  const double volume = amidBacks * mesh.area / kChordCount / kSidesOfBox;
  if (roomiest.medianDistance < AirProbe::kStandingRoom || amidBacks < kLeastExcess * amidFronts ||
      volume < kLeastShareOfBounds * size.x * size.y * size.z)
    return {};

  // One convex space with nothing in it is just a block.
  const bool isBlock = std::ranges::all_of(behind, [&](const AirProbe& probe) {
    auto anything = [](uint32_t /*triangle*/) { return true; };
    return probe.medianDistance == 0 ||
           (probe.backs == 1 && !geometry.tracer.isBlocked(roomiest.point, probe.point, anything));
  });
  return isBlock ? std::nullopt : std::optional(roomiest.point);
}

}  // namespace warren

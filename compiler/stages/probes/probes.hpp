// Looking round from points of the level, to tell rooms from nooks, solids and the open air.
#pragma once

#include "compiler/stages/detail/structure.hpp"

namespace warren {

/// A point, and what it sees of the triangles that seal. The three shares are of all directions.
struct AirProbe {
  /// A probe counts as shut in from this share, since a room may have windows.
  static constexpr double kAllRound = 0.9;
  /// A crate or a lift is all back faces inside too, but is not this many metres from side to
  /// middle.
  static constexpr double kStandingRoom = 1.5;

  /// Returns the share in which a renderer would draw what the probe sees.
  double drawn() const { return fronts + twoSidedBacks; }
  bool seesBacks() const { return backs > drawn(); }
  /// Whether it sees enough fronts to show that it stands in air.
  bool isSurelyIndoors() const { return fronts >= kAllRound; }
  /// This allows for the back of the floor above, and for faces that are turned wrongly.
  bool seemsIndoors() const { return drawn() + backs >= kAllRound && drawn() > 2 * backs; }
  /// A two-sided wall looks right from behind, so an artist may leave a room's walls facing out.
  bool isInTwoSidedRoom() const {
    return drawn() >= kAllRound && twoSidedBacks > fronts && medianDistance >= kStandingRoom;
  }

  Vec3d point;
  double fronts = 0;
  double backs = 0;  ///< These are the backs of one-sided faces.
  double twoSidedBacks = 0;
  double medianDistance = 0;  ///< This is in metres.
};

struct ProbeSet {
  /// Space narrower than this many metres is a nook and not a room, by the level's own scale.
  double nookSize = 0;
  /// These are spread by area over the sides of faces that are drawn, and stand in no nook. The
  /// faces round a whole region would not do in their place: one hole joins inside and outside, and
  /// their faces then balance.
  std::vector<AirProbe> probes;
  /// If a dome encloses the level, nearly all probes stand by it. These are of what it encloses.
  std::vector<AirProbe> underDome;
  /// Each seed that lies in the tree's box has one, moved off the floor that it may lie on.
  std::vector<AirProbe> seeds;
};

ProbeSet probeLevel(const Geometry& geometry, const Structure& structure,
                    std::span<const InLevel<Vec3d>> seeds, const Boundsd& box,
                    ProgressShare progress = {});

/// Calls `visit(hit, distance)` for each ray of a probe that meets a triangle.
void lookRound(const Geometry& geometry, Vec3d point,
               Callback<void(const Tracer::Hit& hit, double distance)> visit);

/// The line straight out from a face, as far as the next one.
struct Chord {
  Vec3d middle;
  double length;  ///< This is 0 if the line meets nothing.
  bool endsOnFront;
};

/// Each chord stands for an equal share of the area of the triangles that pass `counts`.
inline constexpr uint32_t kChordCount = 256;
std::vector<Chord> sampleChords(const Geometry& geometry, Side side, Tracer::TriangleTest counts);

/// Returns a probe at the middle of each chord. It sees nothing if that touches a face.
std::vector<AirProbe> lookFromEach(const Geometry& geometry, std::span<const Chord> chords);

}  // namespace warren

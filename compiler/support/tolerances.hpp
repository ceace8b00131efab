// The lengths that follow from the gap, below which the compiler takes two things to be the same.
// All are in metres.
#pragma once

#include <algorithm>

namespace warren {

struct Tolerances {
  /// `setting` is the widest crack to close. Rounding to `floatSpacing` opens cracks of its own, so
  /// the gap grows with it.
  Tolerances(double setting, double floatSpacing) : gap(std::max(setting, 8 * floatSpacing)) {}

  /// Cracks narrower than this are closed.
  double gap;

  /// A point this near a splitter is on it. With any more, fragments are lost between leaves.
  double onPlane = gap * 5e-7;

  /// A face this near an existing plane is moved onto it.
  double joinPlane = gap / 4;

  /// What lies this near a portal's plane covers it. Two faces that shared an edge can each have
  /// moved by joinPlane, and this must span the crack between them.
  double coverDepth = gap * 0.55;

  /// Covers grow by this on every side, which closes T-junctions and hairlines.
  double coverGrowth = gap / 2;

  /// An opening narrower than this may be no more than a crack between moved faces.
  double sliver = gap / 2;

  /// A narrow opening with no face this near its middle is no crack, but a slice of a wider one.
  double sliceClearance = gap * 0.75;

  /// Portals grow back by all that the lengths above can take from them. Seen from beside a door
  /// jamb, a missing millimetre would hide much.
  double portalGrowth = coverDepth + coverGrowth + sliver;

  /// A leaf that is thinner than this can slip between two faces that were moved.
  double thinLeaf = gap * 4;

  /// A corner of a hole that is this near a face touches it.
  double rimReach = gap * 4;

  /// A triangle belongs to the cells that lie between these heights over it. The lower one clears
  /// the plane that it was moved to, and the upper one any slivers along it.
  double leastLift = joinPlane * 1.1;
  double mostLift = gap * 1.25;

  /// For antiportals, the vertices in a cube of this size are one, and a vertex this near an edge
  /// is on it. Together those close no crack that is as wide as the gap.
  double snapCube = gap / 4;
  double onOutline = gap / 8;
  /// Joining vertices and edges moves an antiportal's outline by no more than this.
  double outlineSlack = gap * 0.7;

  /// A face is edge on to a viewer this near its plane.
  double edgeOn = gap / 20;
};

}  // namespace warren

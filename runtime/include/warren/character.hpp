// A character mover, and the steps that it is made of.
#pragma once

#include <optional>
#include <span>

#include "warren/collision.hpp"

namespace warren {

/// An upright capsule. Lengths are metres, and positions are those of its centre.
struct Character {
  float radius = 0.3F;
  /// The capsule's segment reaches this far above and below the centre.
  float halfSegment = 0.6F;
  /// The tallest ledge that it walks onto, and the deepest drop that it follows without falling.
  /// Too low, and stairs stop it; too high, and it walks over furniture.
  float stepHeight = 0.35F;
  /// The steepest ground that it stands on, from 0 to under 90.
  float slopeLimitDegrees = 45;
  /// The distance that it keeps from surfaces. Too small, and rounding makes it scrape along them;
  /// too large, and it visibly hovers. It grows with contactTolerance() far from the origin.
  float skin = 0.002F;
};

/// One of the game's own obstacles, such as another character or a crate.
struct Body {
  Shape shape;
  Vec3 position;  ///< Where the shape's centre is.
};

/// What a character stands on. The normal is always within the slope limit. On a step's nose it is
/// the tread's, and between steep surfaces it is that of the level place which they make together.
struct Ground : SurfacePoint {
  uint32_t collider = 0;  ///< Which of the mover's colliders it belongs to.
  float clearance = 0;    ///< How far the character could sink before it touches, in metres.
  uint32_t body = kNone;  ///< If it is a body, which one. Its other indices are then kNone.
};

/// Where a character met a wall or a ceiling.
struct Touch : SurfacePoint {
  uint32_t collider = 0;  ///< Which of the mover's colliders it belongs to.
  uint32_t body = kNone;  ///< If it is a body, which one. Its other indices are then kNone.
};

struct Move {
  Vec3 position;
  std::optional<Ground> ground;  ///< What it stands on, if anything. Never set while it rises.
  bool hitWall = false;          ///< Something too steep to stand on changed its way.
  bool hitCeiling = false;       ///< It could not rise as far as asked.
  bool cutShort = false;         ///< It met more surfaces than one move handles, and stopped there.
  bool trapped = false;          ///< It overlaps something and fits nowhere near, so it stays put.
  std::optional<Touch> touched{};  ///< The last wall or ceiling that changed its way.
};

/// A mover holds no state of the character's: the game keeps the position and the velocity, and
/// adds gravity. The levels, the span of colliders, and the doors' bytes or Parts must outlive the
/// mover. A level may be moved meanwhile. Each call makes a bounded number of queries.
///
/// With a negative size, or a number that is not finite, the character stays where it is.
class Mover {
 public:
  WARREN_API Mover(const Collider& collider, const Character& character, const Filter& filter = {});
  /// A mover for several levels that were compiled apart.
  WARREN_API Mover(std::span<const Collider> colliders, const Character& character,
                   const Filter& filter = {});

  /// A mover like this one that also meets these bodies, apart from the one at index `self`. Each
  /// call reads them anew, and checks the box of each, so among thousands give it only those
  /// nearby. They must outlive it. One with a negative size, or a number that is not finite, is
  /// left out.
  Mover among(std::span<const Body> bodies, uint32_t self = kNone) const {
    Mover copy = *this;
    copy.bodies_ = bodies;
    copy.self_ = self;
    return copy;
  }

  /// One whole move: leaves any overlap, and then walks with steps, or flies and slides. A
  /// character that starts free ends free. `motion` is this tick's displacement, and it goes no
  /// further than that and one step height.
  WARREN_API Move move(Vec3 position, Vec3 motion) const;

  /// What becomes of a character when the collider at `index` moves between two placements,
  /// which stand in for its own. One who stands on it is carried, and one in its way is pushed
  /// aside. One who is crushed, with no room within its radius, is `trapped`, at the last place
  /// that had room. Call it before move(), as each collider moves. An index that is out of range
  /// moves nothing.
  WARREN_API Move carry(Vec3 position, uint32_t index, const Mat4& from, const Mat4& to) const;

  /// As carry(), when a part moves between two placements. It is a part of the first collider that
  /// has a Parts, and is taken to be on. Call it before or after Parts::place(), as each part
  /// moves.
  WARREN_API Move carryByPart(Vec3 position, uint32_t part, const Mat4& from, const Mat4& to) const;

  // The steps that move() is made of, for a game that wants another feel.

  /// Moves as far as it can, and slides along what it meets. It climbs no slope past the limit,
  /// and a fall ends on the first ground. It reports ground only where it lands on it.
  WARREN_API Move slide(Vec3 position, Vec3 motion) const;

  /// Walks by the horizontal `motion`, over any step in the way. Fails unless it starts on ground,
  /// and ends on ground that is at most the step height above `ground`.
  WARREN_API std::optional<Move> stepUp(Vec3 position, Vec3 motion, const Ground& ground) const;

  /// Comes down onto ground within the step height, if there is any.
  WARREN_API std::optional<Move> stickToGround(Vec3 position) const;

  /// Ground within `reach` metres below: a slope within the limit, a step up to one, or a crease
  /// between steep surfaces.
  WARREN_API std::optional<Ground> findGround(Vec3 position, float reach) const;

  /// A nearby position with no overlap, or `position` itself if it has none. Fails where the
  /// character fits nowhere within half its height. The centre never passes through a surface.
  WARREN_API std::optional<Vec3> leaveOverlap(Vec3 position) const;

 private:
  std::span<const Collider> colliders() const;
  bool accepts(Vec3 position, Vec3 motion) const;
  Move carryBy(Vec3 position, uint32_t collider, uint32_t part, const Mat4& from,
               const Mat4& to) const;

  std::optional<Collider> single_;
  std::span<const Collider> several_;
  Character character_;
  Filter filter_;
  std::span<const Body> bodies_;
  uint32_t self_ = kNone;
};

}  // namespace warren

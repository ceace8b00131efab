// Players, and the ways in which a character can go wrong.
#pragma once

#include "tests/support/random.hpp"
#include "warren/character.hpp"

namespace warren::test {

/// The game loop that the manual prints.
struct GameLoop {
  void tick(const Mover& mover) {
    velocity.y -= 9.81F * seconds;
    move = mover.move(move.position, velocity * seconds);
    if (move.ground || move.hitCeiling) velocity.y = 0;
  }

  void run(const Mover& mover, float duration) {
    for (long ticks = std::lround(duration / seconds); ticks > 0; --ticks) tick(mover);
  }

  Move move;
  Vec3 velocity{};
  float seconds = 1.0F / 60;
};

/// Mostly strolls under gravity, with jumps, dashes, and 100 m lunges in any direction.
class Player {
 public:
  explicit Player(Random& random) : random_(random) { turn(); }

  /// The motion for the tick after `last`.
  Vec3 next(const Move& last) {
    constexpr double kTick = 1.0 / 30;
    if (last.ground || last.hitCeiling) climb_ = last.ground && oneIn(20) ? 5 : 0;
    climb_ -= 9.81 * kTick;
    if (oneIn(15)) turn();
    if (oneIn(100)) return Vec3(random_.direction() * 100.0);
    const double stride = oneIn(10) ? random_.between(0.5, 3) : random_.between(0.001, 0.3);
    return Vec3(heading_ * stride + Vec3d{0, climb_ * kTick, 0});
  }

 private:
  bool oneIn(size_t count) { return random_.below(count) == 0; }

  void turn() {
    const Vec3d any = random_.direction();
    heading_ = normalise(Vec3d{any.x, 0, any.z});
  }

  Random& random_;
  Vec3d heading_;
  double climb_ = 0;
};

/// Whether the capsule is over 1 mm deep in a triangle. It asks about points along the axis, so as
/// not to lean on the capsule tests that the mover itself uses.
inline bool isInWall(const Level& level, const Character& character, Vec3 position) {
  constexpr int kPoints = 12;
  for (int i = -kPoints; i <= kPoints; ++i) {
    const Vec3 point = position + Vec3{0, character.halfSegment * float(i) / kPoints, 0};
    if (closestPoint(level, point, character.radius - 0.001F)) return true;
  }
  return false;
}

/// Whether a short move took the capsule's centre through a surface. A longer one may go round it.
inline bool passedThrough(const Level& level, const Character& character, Vec3 from, Vec3 to) {
  return distance(from, to) < character.radius && isBlocked(level, from, to);
}

/// Whether the places of a character that is pushed steadily go to and fro. One that slides, even
/// round a corner or down a gully, does not turn back on itself again and again.
inline bool jitters(std::span<const Move> moves) {
  int reversals = 0;
  Vec3 last;
  for (size_t tick = 1; tick < moves.size(); ++tick) {
    const Vec3 shift = moves[tick].position - moves[tick - 1].position;
    if (shift == Vec3{}) continue;
    reversals += dot(shift, last) < 0;
    last = shift;
  }
  double path = 0;
  for (size_t tick = 1; tick < moves.size(); ++tick)
    path += distance(moves[tick - 1].position, moves[tick].position);
  const bool getsNowhere = 4 * distance(moves.front().position, moves.back().position) < path;
  return getsNowhere || reversals > int(moves.size()) / 8;
}

/// Whether no move along an axis or a diagonal takes the character 1 cm away.
inline bool isStuck(const Mover& mover, Vec3 position) {
  for (const float y : {0.0F, -0.1F, 0.1F})
    for (const float x : {-0.1F, 0.1F, 0.0F})
      for (const float z : {-0.1F, 0.1F, 0.0F})
        if (distance(mover.move(position, {x, y, z}).position, position) > 0.01F) return false;
  return true;
}

}  // namespace warren::test

#include "bench/collision/soak.hpp"

#include "bench/collision/contender.hpp"
#include "tests/support/player.hpp"

namespace warren::bench {

Soak soak(const Level& level, std::span<const Vec3> places, size_t steps) {
  constexpr size_t kStepsInLife = 1000;
  const Character character;
  const Mover mover(level, character);
  test::Random random(4);
  Soak counts;
  double seconds = 0;
  for (size_t done = 0; done < steps; done += kStepsInLife) {
    test::Player player(random);
    Move latest{places[random.below(places.size())], {}};
    std::vector<Move> moves(std::min(kStepsInLife, steps - done));
    seconds += secondsFor([&] {
      for (Move& move : moves) move = latest = mover.move(latest.position, player.next(latest));
    });
    for (const Move& move : moves) {
      counts.left += level.locate(move.position) == kNone;
      counts.inWall += test::isInWall(level, character, move.position);
      counts.stuck += move.trapped || test::isStuck(mover, move.position);
      counts.cutShort += move.cutShort;
      counts.grounded += move.ground.has_value();
    }
  }
  counts.perSecond = double(steps) / seconds;
  return counts;
}

}  // namespace warren::bench

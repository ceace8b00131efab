#include "bench/collision/soak.hpp"

#include "bench/collision/contender.hpp"
#include "tests/support/player.hpp"

namespace warren::bench {
namespace {

constexpr size_t kTicksInLife = 1000;
/// A life has two rounds, each of which ends in a push. The last ticks of that are judged.
constexpr size_t kTicksInRound = kTicksInLife / 2;
constexpr size_t kTicksOfPush = 350;
constexpr size_t kTicksJudged = 120;

void roam(const Mover& mover, test::Random& random, std::span<Move> moves) {
  test::Player player(random);
  for (size_t tick = 1; tick < moves.size(); ++tick)
    moves[tick] = mover.move(moves[tick - 1].position, player.next(moves[tick - 1]));
}

void walkAndPush(const Mover& mover, test::Random& random, std::span<Move> moves) {
  constexpr std::array kRates = {20.0F, 60.0F, 60.0F, 240.0F};
  test::GameLoop loop{moves[0], {}, 1 / kRates[random.below(kRates.size())]};
  for (size_t tick = 0; tick + 1 < moves.size(); ++tick) {
    const size_t left = kTicksInRound - tick % kTicksInRound;
    const bool isPushing = left < kTicksOfPush;
    if (tick == 0 || left == kTicksOfPush || (!isPushing && random.below(40) == 0)) {
      const Vec3d any = random.direction();
      const Vec3d stroll = normalise(Vec3d{any.x, 0, any.z}) * random.between(1, 8);
      loop.velocity = {float(stroll.x), loop.velocity.y, float(stroll.z)};
    }
    if (!isPushing && loop.move.ground && random.below(30) == 0) loop.velocity.y = 5;
    loop.tick(mover);
    moves[tick + 1] = loop.move;
  }
}

void judge(const Level& level, const Mover& mover, std::span<const Move> moves, Soak& counts) {
  for (size_t tick = 1; tick < moves.size(); ++tick) {
    const Move& move = moves[tick];
    const Vec3 before = moves[tick - 1].position;
    counts.cutShort += move.cutShort;
    counts.grounded += move.ground.has_value();
    counts.traps += move.trapped;
    if (move.position == before) continue;
    counts.traps += !move.trapped && test::isStuck(mover, move.position);
    counts.inWall += test::isInWall(level, {}, move.position);
    counts.escapes += test::passedThrough(level, {}, before, move.position) ||
                      (level.info().sealed && level.locate(move.position) == kNone);
  }
}

}  // namespace

Soak soak(const Level& level, std::span<const Vec3> places, size_t steps) {
  const Mover mover(level, {});
  test::Random random(4);
  Soak counts;
  double seconds = 0;
  size_t timed = 0;
  auto hasFallenOut = [&](const Move& move) { return move.position.y < level.info().bounds.min.y; };
  for (size_t life = 0; steps > 0; ++life) {
    std::vector<Move> moves(1 + std::min(kTicksInLife, steps));
    moves[0].position = places[random.below(places.size())];
    const bool roams = life % 4 == 3;
    const double took = secondsFor([&] { (roams ? roam : walkAndPush)(mover, random, moves); });
    // The first tick below the level is judged, and the fall after it does not count.
    const auto fall = std::find_if(moves.begin() + 1, moves.end(), hasFallenOut);
    if (fall != moves.end()) moves.erase(fall + 1, moves.end());
    steps -= moves.size() - 1;
    judge(level, mover, moves, counts);
    if (roams) continue;
    seconds += took;
    timed += moves.size() - 1;
    for (size_t end = kTicksInRound; end < moves.size(); end += kTicksInRound) {
      ++counts.pushes;
      counts.jitters += test::jitters(std::span(moves).first(end).last(kTicksJudged));
    }
  }
  counts.perSecond = double(timed) / seconds;
  return counts;
}

}  // namespace warren::bench

// warren/character.hpp. The ground is flat and square, where any mover must give these answers.
#include "warren/character.hpp"

#include "check.hpp"
#include "scenes.hpp"

namespace release1 {
namespace {

static_assert(are<float>(&Character::radius, &Character::halfSegment, &Character::stepHeight,
                         &Character::slopeLimitDegrees, &Character::skin));
static_assert(std::is_base_of_v<SurfacePoint, Ground>);
static_assert(are<uint32_t>(&Ground::collider) && are<float>(&Ground::gap));
static_assert(are<Vec3>(&Move::position) && are<std::optional<Ground>>(&Move::ground));
static_assert(are<bool>(&Move::hitWall, &Move::hitCeiling, &Move::cutShort, &Move::trapped));

constexpr Character kPerson;
static_assert(kPerson.radius == 0.3F && kPerson.halfSegment == 0.6F && kPerson.stepHeight == 0.35F);
static_assert(kPerson.slopeLimitDegrees == 45 && kPerson.skin == 0.002F);
constexpr Character kInOrder{1, 2, 3, 4, 5};
static_assert(kInOrder.radius == 1 && kInOrder.halfSegment == 2 && kInOrder.stepHeight == 3);
static_assert(kInOrder.slopeLimitDegrees == 4 && kInOrder.skin == 5);
static_assert(Ground{{}, 1, 2}.gap == 2 && Move{{}, {}, false, true, false, false}.hitCeiling);

/// Room for the skin, in metres.
constexpr double kMargin = 0.01;
/// The height of the centre of a person who stands on the floor.
constexpr float kStanding = 0.902F;

bool endsAt(const Move& move, Vec3 position) {
  return isNear(move.position, position, kMargin) && !move.cutShort && !move.trapped;
}

/// The manual's loop, for a second.
Move walkForASecond(const Mover& mover, Vec3 position, Vec3 velocity) {
  constexpr float kTick = 1.0F / 60;
  Move move;
  for (int tick = 0; tick < 60; ++tick) {
    velocity.y -= 9.81F * kTick;
    move = mover.move(position, velocity * kTick);
    position = move.position;
    if (move.ground || move.hitCeiling) velocity.y = 0;
  }
  return move;
}

void checkMoves(const Level& level) {
  const Mover mover(level, {});
  const Move fall = mover.move(kWest, {0, -2, 0});
  CHECK(endsAt(fall, {2, kStanding, 3}) && !fall.hitWall && !fall.hitCeiling);
  const Ground ground = fall.ground.value();
  CHECK(ground.collider == 0 && ground.object == kHall && isNear(ground.gap, 0, kMargin));
  CHECK(isNear(ground.point, {2, 0, 3}, kMargin) && isNear(ground.normal, {0, 1, 0}));

  const Move walk = mover.move(fall.position, {1, 0, -1});
  CHECK(endsAt(walk, {3, kStanding, 2}) && walk.ground && !walk.hitWall);
  const Move graze = mover.move(fall.position, {-3, 0, -1});
  CHECK(endsAt(graze, {0.3F, kStanding, 2}) && graze.hitWall);
  const Move jump = mover.move(fall.position, {0, 2, 0});
  CHECK(endsAt(jump, {2, 2.1F, 3}) && jump.hitCeiling && !jump.ground);
  CHECK(endsAt(mover.move({2, 0.8F, 3}, {}), {2, kStanding, 3}));
  CHECK(mover.move(kWest, {NAN, 0, 0}).position == kWest);
  CHECK(Mover(level, {.radius = -1}).move(kWest, {1, 0, 0}).position == kWest);

  const Mover giant(level, {2.5F, 0});
  const Vec3 middle{3, 1.5F, 3};
  const Move stuck = giant.move(middle, {0.1F, 0, 0});
  CHECK(stuck.trapped && stuck.position == middle && !giant.leaveOverlap(middle));
}

void checkSteps(const Level& level) {
  const Vec3 start{4, kStanding, 3}, velocity{0, 0, 2};
  const Mover mover(level, {.radius = 0.3F, .halfSegment = 0.6F, .stepHeight = 0.35F});
  const Move climb = walkForASecond(mover, start, velocity);
  CHECK(isNear(climb.position.y, kStanding + 0.25, kMargin) && climb.position.z > 4.5F);
  CHECK(climb.ground.value().object == kStep);

  const Move stop = walkForASecond(Mover(level, {.stepHeight = 0.05F}), start, velocity);
  CHECK(isNear(stop.position.y, kStanding, kMargin) && stop.position.z < 4 && stop.hitWall);
}

void checkParts(const Level& level) {
  const Mover mover(level, kPerson);
  const Move slide = mover.slide(kWest, {-3, 0, -1});
  CHECK(endsAt(slide, {0.3F, 1.5F, 2}) && slide.hitWall && !slide.ground);
  CHECK(mover.slide(kWest, {0, -2, 0}).ground);

  CHECK(isNear(mover.findGround(kWest, 1).value().gap, 0.6, kMargin));
  CHECK(!mover.findGround(kWest, 0.5F));
  CHECK(endsAt(mover.stickToGround({2, 1.1F, 3}).value(), {2, kStanding, 3}));
  CHECK(!mover.stickToGround(kWest));
  CHECK(mover.leaveOverlap(kWest) == kWest);
  CHECK(isNear(mover.leaveOverlap({0.2F, 1.5F, 3}).value(), {0.3F, 1.5F, 3}, kMargin));

  const Vec3 beforeStep{4, kStanding, 3.6F}, beforeCrate{9.6F, kStanding, 3};
  const Ground floor = mover.findGround(beforeStep, 0.1F).value();
  CHECK(endsAt(mover.stepUp(beforeStep, {0, 0, 1}, floor).value(), {4, kStanding + 0.25F, 4.6F}));
  const std::optional<Move> tooHigh = mover.stepUp(beforeCrate, {1, 0, 0}, floor);
  CHECK(!tooHigh || isNear(tooHigh->position.y, kStanding, kMargin));
}

void checkSlopes() {
  const Collider ramp(deck().level, Mat4::rotation({0, 0, 1}, 0.5F));  // 29 degrees
  const Vec3 above{0, 1.2F, 0};
  CHECK(isNear(Mover(ramp, {}).findGround(above, 0.5F).value().normal.y, std::cos(0.5)));
  CHECK(!Mover(ramp, {.slopeLimitDegrees = 20}).findGround(above, 0.5F));
}

void checkDoors(const Level& level) {
  std::array<uint8_t, 1> closed{1};
  const Mover mover(level, {}, {.doors = {closed}});
  const Vec3 start{5, kStanding, 3}, motion{2, 0, 0};
  CHECK(endsAt(mover.move(start, motion), {5.7F, kStanding, 3}));
  closed[0] = 0;
  CHECK(endsAt(mover.move(start, motion), {7, kStanding, 3}));
}

void checkLifts(const Level& level) {
  std::array<Collider, 2> world = {level, Collider(deck().level, Mat4::translation({2, 0.3F, 3}))};
  const Mover mover(world, {});
  const Move landed = mover.move(kWest, {0, -1, 0});
  CHECK(endsAt(landed, {2, kStanding + 0.3F, 3}) && landed.ground.value().collider == 1);

  world[1].placement = Mat4::translation({2, 0.35F, 3});
  CHECK(endsAt(mover.move(landed.position, {0, -0.01F, 0}), {2, kStanding + 0.35F, 3}));

  const std::vector<Collider> listed(world.begin(), world.end());
  CHECK(Mover(listed, kPerson, {}).findGround(kWest, 1).value().collider == 1);
  CHECK(!Mover(std::span<const Collider>(world), {}, {kSkyLayer}).findGround(kWest, 1));
}

}  // namespace

void checkCharacter() {
  const Level& level = house().level;
  checkMoves(level);
  checkSteps(level);
  checkParts(level);
  checkSlopes();
  checkDoors(level);
  checkLifts(level);
}

}  // namespace release1

// The C calls for parts, on the sample level, whose lift is a deck 0.1 m thick round (5, 0, 5).
#include <stdio.h>
#include <string.h>
#include <warren/warren.h>

static int failures = 0;

static void check(bool holds, int line) {
  if (holds) return;
  printf("the check on line %d fails\n", line);
  ++failures;
}
#define CHECK(condition) check(condition, __LINE__)

static bool isNear(float a, float b) { return a - b < 0.01F && b - a < 0.01F; }

int main(int argc, char** argv) {
  static const float kAtRest[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  static const float kRaised[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1};
  static const float kNoInverse[16] = {0};
  WarrenLevel* level = warrenOpenLevel(argc == 2 ? argv[1] : "", NULL);
  if (!level) return 1;
  const uint32_t lift = warrenFindPart(level, "lift", 0);
  const uint32_t door = warrenFindPart(level, "guardroom_door", 0);
  const WarrenPart deck = warrenPart(level, lift);
  CHECK(warrenLevelInfo(level).parts == 3 && strcmp(deck.name, "lift") == 0 && !deck.isDoor);
  CHECK(deck.rangeCount == 1 && deck.ranges[0].count == 12 && warrenPart(level, door).hides);

  WarrenParts* parts = warrenCreateParts(level);
  const WarrenDoors doors = warrenPartsAsDoors(parts);
  const WarrenCollider world = {level, NULL, &doors};
  CHECK(!warrenPartState(parts, door).isOn && warrenPlacePart(parts, door, NULL));
  CHECK(doors.closed[door] && !warrenPlacePart(parts, lift, kNoInverse));
  CHECK(warrenPlacePart(parts, lift, kRaised));
  CHECK(isNear(warrenPartState(parts, lift).bounds.max.y, 1.1F));

  WarrenRayHit hit;
  const WarrenVec3 above = {5, 2, 5};
  const WarrenVec3 below = {5, -1, 5};
  CHECK(warrenCastRay(world, above, below, NULL, WARREN_BOTH_SIDES, &hit));
  CHECK(hit.surface.part == lift && isNear(hit.surface.point.y, 1.1F));

  WarrenMover* mover = warrenCreateMover(&world, 1, warrenDefaultCharacter(), NULL);
  const WarrenMove ride =
      warrenCarryByPart(mover, (WarrenVec3){5, 1.002F, 5}, lift, kAtRest, kRaised);
  CHECK(ride.grounded && ride.ground.surface.part == lift && isNear(ride.position.y, 2));
  const WarrenMove walk = warrenMove(mover, (WarrenVec3){3, 0.902F, 9.5F}, (WarrenVec3){3, 0, 0});
  CHECK(walk.hasTouched && walk.touched.surface.part == door);

  WarrenVisibleSet* set = warrenCreateVisibleSet(level);
  CHECK(warrenGatherFromCellWithParts(set, WARREN_NONE, parts).parts.count == 2);
  warrenSwitchPartOff(parts, lift);
  CHECK(warrenGatherFromCellWithParts(set, WARREN_NONE, parts).parts.count == 1);
  CHECK(warrenGatherFromCellWithParts(set, WARREN_NONE, NULL).parts.count == 0);

  warrenDestroyVisibleSet(set);
  warrenDestroyMover(mover);
  warrenDestroyParts(parts);
  warrenCloseLevel(level);
  return failures == 0 ? 0 : 1;
}

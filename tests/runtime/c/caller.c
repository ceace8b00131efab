#include "tests/runtime/c/caller.h"

#include <string.h>

#include "warren/warren.h"

#define EXPECT(condition) \
  if (!(condition)) return __LINE__

static const WarrenVec3 kWest = {2, 1, 2};
static const WarrenVec3 kEast = {7, 1, 2};
static const uint8_t kShut[] = {1};
static const WarrenDoors kAllOpen = {NULL, 0};
static const WarrenDoors kAllShut = {kShut, 1};

static WarrenVec3 at(float x, float y, float z) { return (WarrenVec3){x, y, z}; }
static bool isNear(float a, float b) { return a - b < 0.005F && b - a < 0.005F; }
static bool isSame(const char* a, const char* b) { return a && strcmp(a, b) == 0; }

static bool lists(WarrenIndices list, uint32_t item) {
  for (size_t i = 0; i < list.count; ++i)
    if (list.items[i] == item) return true;
  return false;
}

static int checkRefusals(const void* bytes, size_t size) {
  WarrenError error;
  EXPECT(!warrenOpenLevel("no such level.wrn", &error));
  EXPECT(error.code == WARREN_ERROR_UNREADABLE && strlen(error.message) > 0);
  EXPECT(!warrenViewLevel(bytes, size / 2, &error) && error.code == WARREN_ERROR_DAMAGED);
  EXPECT(!warrenViewLevel(bytes, size / 2, NULL));
  return 0;
}

static int checkContents(const WarrenLevel* level) {
  const WarrenLevelInfo info = warrenLevelInfo(level);
  EXPECT(info.sealed && info.hasPvs && info.hasTextureCoordinates);
  EXPECT(info.objects == 2 && info.doors == 1 && info.markers == 1 && info.bounds.max.x == 9);
  EXPECT(isSame(warrenObjectName(level, 0), "level"));
  EXPECT(isSame(warrenMaterialName(level, 0), "default"));
  EXPECT(isSame(warrenDoorName(level, 0), "gate") && warrenFindDoor(level, "gate") == 0);

  const WarrenTriangle last = warrenTriangle(level, info.triangles - 1);
  EXPECT(last.kind == WARREN_SURFACE_DOOR && last.door == 0 && last.object == 1);
  EXPECT(last.indexInObject == 1 && last.corners[2].x == 4.5F);
  const WarrenDrawMesh mesh = warrenDrawMesh(level);
  EXPECT(mesh.triangles.count == info.triangles - 2);
  EXPECT(mesh.vertices[mesh.indices.items[1]].z ==
         warrenTriangle(level, mesh.triangles.items[0]).corners[1].z);
  float uv[2];
  EXPECT(warrenTextureCoordinates(level, 0, 0.25F, 0.5F, uv) && uv[0] == 0.5F && uv[1] == 2);

  EXPECT(warrenFindMarker(level, "spawn", 0) == 0);
  EXPECT(warrenFindMarker(level, "spawn", 1) == WARREN_NONE);
  const WarrenMarker spawn = warrenMarker(level, 0);
  EXPECT(isSame(spawn.name, "spawn") && spawn.transform[13] == 1 && spawn.properties == 1);
  EXPECT(isSame(warrenProperty(level, 0, 0).key, "team"));
  EXPECT(isSame(warrenFindProperty(level, 0, "team"), "red"));
  EXPECT(!warrenFindProperty(level, 0, "colour"));
  return 0;
}

static int checkCells(const WarrenLevel* level) {
  const uint32_t west = warrenLocate(level, kWest);
  const uint32_t east = warrenLocate(level, kEast);
  EXPECT(west != WARREN_NONE && east != WARREN_NONE && west != east);
  EXPECT(warrenLocate(level, at(4.5F, 1, 0.5F)) == WARREN_NONE);
  EXPECT(warrenAreConnected(level, west, east, kAllOpen));
  EXPECT(!warrenAreConnected(level, west, east, kAllShut));

  uint32_t cells[64];
  const WarrenWritten along = warrenCellsAlong(level, kWest, kEast, cells, 64);
  EXPECT(!along.truncated && cells[0] == west && cells[along.count - 1] == east);
  EXPECT(warrenCellsTouching(level, (WarrenBounds){kWest, kEast}, cells, 1).truncated);

  const uint32_t count = warrenLevelInfo(level).portals;
  uint32_t gate = 0;
  while (gate < count && warrenPortal(level, gate).door != 0) ++gate;
  EXPECT(gate < count);
  const WarrenPortal portal = warrenPortal(level, gate);
  EXPECT(portal.cornerCount >= 3 && isNear(portal.corners[0].x, 4.5F));
  EXPECT(isNear(portal.plane.normal.x * 4.5F, -portal.plane.offset));
  EXPECT(lists(warrenCell(level, portal.frontCell).portals, gate));
  EXPECT(!warrenPassesThrough(level, gate, kWest, at(3, 1, 2)));
  return 0;
}

static int checkRays(const WarrenLevel* level) {
  const WarrenCollider world = {level, NULL};
  const WarrenFilter shut = {WARREN_ALL_LAYERS, kAllShut};
  const WarrenFilter skyOnly = {WARREN_SKY_LAYER, kAllShut};
  EXPECT(!warrenIsBlocked(world, kWest, kEast, NULL, WARREN_BOTH_SIDES));
  EXPECT(warrenIsBlocked(world, kWest, kEast, &shut, WARREN_BOTH_SIDES));
  EXPECT(!warrenIsBlocked(world, kWest, kEast, &skyOnly, WARREN_BOTH_SIDES));

  WarrenRayHit hits[4];
  EXPECT(warrenCastRay(world, kWest, at(2, -1, 2), NULL, WARREN_BOTH_SIDES, hits));
  EXPECT(hits[0].t == 0.5F && hits[0].front && hits[0].surface.normal.y == 1);
  const WarrenWritten all =
      warrenCastRayAll(world, at(-1, 1, 0.5F), at(11, 1, 0.5F), NULL, WARREN_FRONT_ONLY, hits, 4);
  EXPECT(all.count == 2 && !all.truncated);
  EXPECT(isNear(hits[0].surface.point.x, 4) && isNear(hits[1].surface.point.x, 9));
  return 0;
}

static int checkShapes(const WarrenLevel* level) {
  const WarrenCollider world = {level, NULL};
  const WarrenShape ball = {WARREN_SPHERE, 0.5F, {0, 0, 0}};
  const WarrenShape crate = {WARREN_BOX, 0, {0.25F, 0.25F, 0.25F}};
  WarrenSweepHit hit;
  EXPECT(warrenSweep(world, crate, kWest, at(2, 0, 2), NULL, &hit));
  EXPECT(isNear(hit.t, 0.75F) && !hit.startedInside);
  EXPECT(!warrenOverlaps(world, ball, at(2, 0.5F - warrenContactTolerance(kWest) / 2, 2), NULL));
  EXPECT(warrenOverlaps(world, ball, at(2, 0.4F, 2), NULL));

  WarrenContact contacts[4];
  EXPECT(warrenFindContacts(world, ball, at(0.4F, 0.3F, 2), NULL, contacts, 4).count == 2);
  EXPECT(isNear(contacts[0].depth, 0.2F) && contacts[1].surface.normal.x == 1);
  WarrenNearestPoint nearest;
  EXPECT(warrenClosestPoint(world, kWest, 5, NULL, &nearest) && isNear(nearest.distance, 1));
  EXPECT(!warrenClosestPoint(world, kWest, 0.5F, NULL, &nearest));
  return 0;
}

static int checkMoves(const WarrenLevel* level, WarrenMover* mover) {
  const WarrenMove fallen = warrenMove(mover, kWest, at(0, -1, 0));
  EXPECT(fallen.grounded && isNear(fallen.position.y, 0.9F) && !fallen.hitWall);
  WarrenMove move = warrenSlide(mover, kWest, at(-5, 0, 0));
  EXPECT(move.hitWall && isNear(move.position.x, 0.3F));
  EXPECT(warrenStickToGround(mover, kWest, &move) && isNear(move.position.y, 0.9F));
  EXPECT(warrenStepUp(mover, fallen.position, at(0.5F, 0, 0), &fallen.ground, &move));
  EXPECT(isNear(move.position.x, 2.5F));
  WarrenVec3 freed;
  EXPECT(warrenLeaveOverlap(mover, at(2, 0.8F, 2), &freed) && isNear(freed.y, 0.9F));

  const float lowered[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -0.5F, 0, 1};
  warrenSetCollider(mover, 0, (WarrenCollider){level, lowered});
  WarrenGround ground;
  EXPECT(warrenFindGround(mover, kWest, 1, &ground) && isNear(ground.gap, 0.6F));
  return 0;
}

static int checkSight(const WarrenLevel* level, WarrenVisibleSet* set) {
  const uint32_t west = warrenLocate(level, kWest);
  const uint32_t east = warrenLocate(level, kEast);
  const WarrenBounds lamp = {kEast, kEast};
  EXPECT(warrenCanSee(level, west, east) && warrenCanSeeBox(level, west, lamp));
  const WarrenVisible all = warrenGatherFromCell(set, west);
  EXPECT(all.viewerCell == west && lists(all.cells, east) && lists(all.objects, 0));
  EXPECT(all.rangeCount > 0 && all.ranges[0].count > 0 && all.ranges[0].material == 0);

  WarrenFrustum frustum;
  const float orthographic[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  EXPECT(!warrenFrustumFromMatrix(orthographic, WARREN_ZERO_TO_ONE, &frustum));
  EXPECT(warrenFrustumFromCamera(kWest, at(1, 0, 0), at(0, 1, 0), 60, 1, &frustum));
  EXPECT(lists(warrenGatherInFrustum(set, &frustum, kAllOpen).cells, east));
  EXPECT(warrenMayInclude(set, lamp));
  EXPECT(!lists(warrenGatherInFrustum(set, &frustum, kAllShut).cells, east));
  EXPECT(!warrenMayInclude(set, lamp));
  return 0;
}

static int checkAndClose(WarrenLevel* level) {
  EXPECT(level);
  const WarrenCollider world = {level, NULL};
  WarrenMover* mover = warrenCreateMover(&world, 1, warrenDefaultCharacter(), NULL);
  WarrenVisibleSet* set = warrenCreateVisibleSet(level);
  int line = checkContents(level);
  if (!line) line = checkCells(level);
  if (!line) line = checkRays(level);
  if (!line) line = checkShapes(level);
  if (!line) line = checkMoves(level, mover);
  if (!line) line = checkSight(level, set);
  warrenDestroyVisibleSet(set);
  warrenDestroyMover(mover);
  warrenCloseLevel(level);
  return line;
}

int callFromC(const char* path, const void* bytes, size_t size) {
  int line = checkRefusals(bytes, size);
  if (!line) line = checkAndClose(warrenOpenLevel(path, NULL));
  if (!line) line = checkAndClose(warrenViewLevel(bytes, size, NULL));
  return line;
}

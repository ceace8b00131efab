// Every function of warren.h, from C99. Usage: warren-c-calls tests/formats/version2/level.wrn
//
// That level is everyFeature() of tests/support/layouts.hpp: two rooms of 4 x 3 x 4 m on either
// side of a wall from x = 4 to 4.2, with the door "gate" at x = 4.1, from z = 1.5 to 2.5.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "warren/warren.h"

#define CHECK(condition) check((condition), #condition, __LINE__)

enum { kRooms, kGate, kPane, kCrate, kPool, kRamp, kObjects };

static const WarrenVec3 kWest = {2, 1, 2};
static const WarrenVec3 kEast = {7, 1, 2};
static const uint8_t kShut[] = {1};
static const WarrenDoors kAllOpen = {NULL, 0, NULL};
static const WarrenDoors kAllShut = {kShut, 1, NULL};
static const float kLowered[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -0.5F, 0, 1};

static int failures = 0;

static bool check(bool holds, const char* condition, int line) {
  if (holds) return true;
  ++failures;
  fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, line, condition);
  return false;
}

static WarrenVec3 at(float x, float y, float z) { return (WarrenVec3){x, y, z}; }
static bool isNear(float a, float b) { return a - b < 0.01F && b - a < 0.01F; }
static bool isSame(const char* a, const char* b) { return a && strcmp(a, b) == 0; }

static bool isAt(WarrenVec3 point, float x, float y, float z) {
  return isNear(point.x, x) && isNear(point.y, y) && isNear(point.z, z);
}

static bool lists(WarrenIndices list, uint32_t item) {
  for (size_t i = 0; i < list.count; ++i)
    if (list.items[i] == item) return true;
  return false;
}

static void checkContents(const WarrenLevel* level) {
  const WarrenLevelInfo info = warrenLevelInfo(level);
  CHECK(info.triangles == 122 && info.objects == kObjects && info.materials == 1);
  CHECK(info.doors == 1 && info.markers == 1 && info.nodes > 0 && info.cells >= 2);
  CHECK(isAt(info.bounds.min, 0, 0, 0) && isAt(info.bounds.max, 8.2F, 3, 4));
  // The rooms and their doorway, the gate, the pane, the crate and the ramp.
  CHECK(isNear((float)info.area, 157.2F + 2 + 3 + 1.5F + 3.162F) && info.origin[2] == 0);
  CHECK(info.sealed && info.hasPvs && info.hasTextureCoordinates);
  CHECK(info.volumes == 1 && info.contents == WARREN_CONTENTS_ALL);
  CHECK(isSame(warrenObjectName(level, kCrate), "crate"));
  CHECK(isSame(warrenObjectName(level, WARREN_NONE), ""));
  CHECK(warrenObjectSource(level, 0).mesh == 2 && warrenMaterialSource(level, 0).material == 3);
  CHECK(isSame(warrenMaterialName(level, 0), "default"));
  CHECK(isSame(warrenDoorName(level, 0), "gate") && warrenFindDoor(level, "gate") == 0);
  CHECK(warrenFindDoor(level, "hatch") == WARREN_NONE);

  const WarrenTriangle last = warrenTriangle(level, info.triangles - 1);
  CHECK(last.object == kRamp && last.material == 0 && last.indexInObject == 1);
  CHECK(last.kind == WARREN_SURFACE_SOLID && last.layers == WARREN_DEFAULT_LAYER);
  CHECK(last.door == WARREN_NONE && !last.twoSided && isAt(last.corners[2], 8.2F, 1, 3));
  const WarrenTriangle crate = warrenTriangle(level, info.triangles - 17);
  CHECK(crate.isDetail && !warrenTriangle(level, 0).isDetail && crate.primitive == WARREN_NONE);

  const WarrenDrawMesh mesh = warrenDrawMesh(level);
  CHECK(mesh.triangles.count == info.triangles - 14);  // less the gate and the pool
  CHECK(mesh.indices.count == 3 * mesh.triangles.count && mesh.indices.items[1] < mesh.vertexCount);
  const WarrenVec3 corner = warrenTriangle(level, mesh.triangles.items[0]).corners[1];
  CHECK(isAt(mesh.vertices[mesh.indices.items[1]], corner.x, corner.y, corner.z));
  float uv[2];
  CHECK(warrenTextureCoordinates(level, 0, 0.25F, 0.5F, uv) && uv[0] == 0.25F && uv[1] == 0.5F);
}

static void checkMarkersAndProperties(const WarrenLevel* level) {
  CHECK(warrenFindMarker(level, "spawn", 0) == 0);
  CHECK(warrenFindMarker(level, "spawn", 1) == WARREN_NONE);
  const WarrenMarker spawn = warrenMarker(level, 0);
  CHECK(isSame(spawn.name, "spawn") && spawn.transform[13] == 1 && spawn.properties.count == 1);
  const WarrenProperty team = warrenProperty(spawn.properties, 0);
  CHECK(isSame(team.key, "team") && isSame(team.value, "red"));
  CHECK(isSame(warrenProperty(spawn.properties, 1).key, ""));
  CHECK(!warrenFindProperty(spawn.properties, "colour"));
  CHECK(isSame(warrenFindProperty(warrenObjectProperties(level, kPool), "depth"), "2"));
  CHECK(isSame(warrenProperty(warrenMaterialProperties(level, 0), 1).value, "stone"));
  CHECK(warrenObjectProperties(level, WARREN_NONE).count == 0);
}

static void checkCells(const WarrenLevel* level) {
  const uint32_t west = warrenLocate(level, kWest);
  const uint32_t east = warrenLocate(level, kEast);
  if (!CHECK(west != WARREN_NONE && east != WARREN_NONE && west != east)) return;
  CHECK(warrenLocate(level, at(4.1F, 1, 0.5F)) == WARREN_NONE);
  CHECK(warrenAreConnected(level, west, east, kAllOpen));
  CHECK(!warrenAreConnected(level, west, east, kAllShut));
  const WarrenCell cell = warrenCell(level, west);
  CHECK(cell.bounds.min.y <= 1 && cell.bounds.max.y >= 1 && cell.volume > 0 && cell.volume < 49);

  uint32_t cells[64];
  const WarrenWritten along = warrenCellsAlong(level, kWest, kEast, cells, 64);
  CHECK(!along.truncated && along.count >= 2 && cells[0] == west && cells[along.count - 1] == east);
  const WarrenBounds both = {kWest, kEast};
  const WarrenWritten touching = warrenCellsTouching(level, both, cells, 64);
  CHECK(!touching.truncated && lists((WarrenIndices){cells, touching.count}, east));
  CHECK(warrenCellsTouching(level, both, cells, 1).truncated);
}

static void checkPortals(const WarrenLevel* level) {
  bool crossesGate = false;
  for (uint32_t index = 0; index < warrenLevelInfo(level).portals; ++index) {
    const WarrenPortal portal = warrenPortal(level, index);
    CHECK(lists(warrenCell(level, portal.frontCell).portals, index));
    CHECK(lists(warrenCell(level, portal.backCell).portals, index));
    if (portal.door == WARREN_NONE) continue;
    CHECK(portal.door == 0 && portal.cornerCount >= 3 && isNear(portal.corners[0].x, 4.1F));
    CHECK(isNear(portal.plane.normal.x * 4.1F, -portal.plane.offset));
    CHECK(!warrenPassesThrough(level, index, kWest, at(3, 1, 2)));
    crossesGate |= warrenPassesThrough(level, index, kWest, kEast);
  }
  CHECK(crossesGate);
}

static void checkRays(const WarrenLevel* level) {
  const WarrenCollider world = {.level = level};
  const WarrenFilter shut = {WARREN_ALL_LAYERS, kAllShut, WARREN_ALL_SURFACES};
  const WarrenFilter skyOnly = {.layers = WARREN_SKY_LAYER, .doors = kAllShut};
  CHECK(!warrenIsBlocked(world, kWest, kEast, NULL, WARREN_BOTH_SIDES));
  CHECK(warrenIsBlocked(world, kWest, kEast, &shut, WARREN_BOTH_SIDES));
  CHECK(!warrenIsBlocked(world, kWest, kEast, &skyOnly, WARREN_BOTH_SIDES));

  WarrenRayHit hit = {.t = 7};
  CHECK(!warrenCastRay(world, kWest, kEast, NULL, WARREN_BOTH_SIDES, &hit) && hit.t == 7);
  CHECK(warrenCastRay(world, kWest, at(2, -1, 2), NULL, WARREN_BOTH_SIDES, &hit));
  CHECK(isNear(hit.t, 0.5F) && hit.front && isAt(hit.surface.normal, 0, 1, 0));
  CHECK(isAt(hit.surface.point, 2, 0, 2) && hit.surface.object == kRooms);
  const WarrenCollider lowered = {level, kLowered, NULL};
  CHECK(warrenCastRay(lowered, kWest, at(2, -1, 2), NULL, WARREN_FRONT_ONLY, &hit));
  CHECK(isNear(hit.t, 0.75F));

  // The gate's first triangle is (4.1, 0, 1.5) (4.1, 2, 1.5) (4.1, 2, 2.5), and faces east.
  CHECK(
      warrenCastRay(world, at(2, 1.5F, 1.75F), at(7, 1.5F, 1.75F), &shut, WARREN_BOTH_SIDES, &hit));
  CHECK(isNear(hit.u, 0.5F) && isNear(hit.v, 0.25F) && !hit.front && hit.surface.material == 0);
  const WarrenTriangle gate = warrenTriangle(level, hit.surface.triangle);
  CHECK(gate.object == kGate && gate.kind == WARREN_SURFACE_DOOR && gate.door == 0);

  WarrenRayHit hits[4];
  const WarrenVec3 from = {-1, 1.1F, 0.4F}, to = {11, 1.1F, 0.4F};
  const WarrenWritten fronts = warrenCastRayAll(world, from, to, NULL, WARREN_FRONT_ONLY, hits, 4);
  CHECK(fronts.count == 2 && !fronts.truncated);
  CHECK(isNear(hits[0].surface.point.x, 4) && isNear(hits[1].surface.point.x, 8.2F));
  const WarrenWritten all = warrenCastRayAll(world, from, to, NULL, WARREN_BOTH_SIDES, hits, 4);
  CHECK(all.count == 4 && all.truncated && hits[3].surface.object == kPane);
}

static void checkShapes(const WarrenLevel* level) {
  const WarrenCollider world = {.level = level};
  const WarrenShape ball = {WARREN_SPHERE, 0.5F, {0, 0, 0}};
  const WarrenShape pill = {WARREN_CAPSULE, 0.25F, {0, 0.5F, 0}};
  const WarrenShape cube = {.kind = WARREN_BOX, .half = {0.25F, 0.25F, 0.25F}};
  uint32_t triangles[8];
  CHECK(warrenFindTriangles(world, ball, at(3, 0, 3), NULL, triangles, 8).count > 0);
  CHECK(warrenTriangle(level, triangles[0]).corners[0].y == 0);
  WarrenSweepHit hit;
  CHECK(warrenSweep(world, cube, kWest, at(2, 0, 2), NULL, &hit) && isNear(hit.t, 0.75F));
  CHECK(!hit.startedInside && isAt(hit.surface.normal, 0, 1, 0));
  CHECK(warrenSweep(world, pill, kWest, at(2, 0, 2), NULL, &hit) && isNear(hit.t, 0.25F));
  CHECK(warrenSweep(world, ball, at(2, 0.3F, 2), kWest, NULL, &hit));
  CHECK(hit.startedInside && hit.t == 0 && isNear(hit.depth, 0.2F));
  CHECK(warrenContactTolerance(kWest) >= 0.99e-4F);
  CHECK(!warrenOverlaps(world, ball, at(2, 0.5F - warrenContactTolerance(kWest) / 2, 2), NULL));
  CHECK(warrenOverlaps(world, ball, at(2, 0.4F, 2), NULL));

  WarrenContact contacts[4];
  CHECK(warrenFindContacts(world, ball, at(0.4F, 0.3F, 2), NULL, contacts, 4).count == 2);
  CHECK(isNear(contacts[0].depth, 0.2F) && isAt(contacts[1].surface.normal, 1, 0, 0));
  WarrenNearestPoint nearest;
  CHECK(warrenClosestPoint(world, kWest, INFINITY, NULL, &nearest) && isNear(nearest.distance, 1));
  CHECK(isAt(nearest.surface.point, 2, 0, 2));
  CHECK(!warrenClosestPoint(world, kWest, 0.5F, NULL, &nearest));
}

static void checkMoves(const WarrenLevel* level) {
  const WarrenCharacter person = warrenDefaultCharacter();
  CHECK(person.radius == 0.3F && person.halfSegment == 0.6F && person.stepHeight == 0.35F);
  CHECK(person.slopeLimitDegrees == 45 && person.skin == 0.002F);
  const WarrenCollider world = {.level = level};
  WarrenMover* mover = warrenCreateMover(&world, 1, person, NULL);

  const WarrenMove fall = warrenMove(mover, kWest, at(0, -1, 0));
  CHECK(isAt(fall.position, 2, 0.9F, 2) && fall.grounded && fall.ground.collider == 0);
  CHECK(!fall.hitWall && !fall.hitCeiling && !fall.cutShort && !fall.trapped);
  WarrenMove move = warrenMove(mover, kWest, at(0, 2, 0));
  CHECK(isAt(move.position, 2, 2.1F, 2) && move.hitCeiling && !move.grounded);
  move = warrenSlide(mover, kWest, at(-5, 0, 0));
  CHECK(isAt(move.position, 0.3F, 1, 2) && move.hitWall);
  CHECK(warrenStickToGround(mover, kWest, &move) && isAt(move.position, 2, 0.9F, 2));
  CHECK(warrenStepUp(mover, fall.position, at(0.5F, 0, 0), &fall.ground, &move));
  CHECK(isAt(move.position, 2.5F, 0.9F, 2));
  WarrenVec3 freed;
  CHECK(warrenLeaveOverlap(mover, at(2, 0.8F, 2), &freed) && isAt(freed, 2, 0.9F, 2));

  const float unmoved[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  move = warrenCarry(mover, fall.position, 0, unmoved, kLowered);
  CHECK(isAt(move.position, 2, 0.4F, 2) && move.grounded);

  const WarrenCollider shut = {level, NULL, &kAllShut};
  warrenSetCollider(mover, WARREN_NONE, shut);
  CHECK(isAt(warrenMove(mover, fall.position, at(5, 0, 0)).position, 7, 0.9F, 2));
  warrenSetCollider(mover, 0, shut);
  CHECK(isAt(warrenMove(mover, fall.position, at(5, 0, 0)).position, 3.8F, 0.9F, 2));
  warrenSetCollider(mover, 0, (WarrenCollider){level, kLowered, NULL});
  WarrenGround ground;
  CHECK(warrenFindGround(mover, kWest, 1, &ground) && isNear(ground.clearance, 0.6F));
  CHECK(isAt(ground.surface.point, 2, -0.5F, 2) && !warrenFindGround(mover, kWest, 0.5F, &ground));
  warrenDestroyMover(mover);
  warrenDestroyMover(NULL);
}

static void checkMoverCopiesItsArguments(const WarrenLevel* level) {
  float placement[16];
  for (int i = 0; i < 16; ++i) placement[i] = kLowered[i];
  WarrenCollider colliders[] = {{level, placement, NULL}, {.level = level}};
  WarrenFilter filter = {WARREN_ALL_LAYERS, kAllShut, WARREN_ALL_SURFACES};
  WarrenMover* mover =
      warrenCreateMover(colliders, 2, (WarrenCharacter){0.25F, 0.25F, 0.2F, 45, 0.002F}, &filter);
  placement[13] = 0.5F;
  colliders[1].level = NULL;
  filter.doors = kAllOpen;

  const WarrenMove move = warrenMove(mover, at(2, 0.502F, 2), at(5, -0.1F, 0));
  CHECK(isAt(move.position, 3.85F, 0.5F, 2) && move.grounded && move.ground.collider == 1);
  warrenDestroyMover(mover);
}

/// Whether an answer lists the triangle that a ray from kWest meets.
static bool draws(const WarrenLevel* level, WarrenVisible visible, WarrenVec3 towards) {
  WarrenRayHit hit;
  if (!warrenCastRay((WarrenCollider){.level = level}, kWest, towards, NULL, WARREN_BOTH_SIDES,
                     &hit))
    return false;
  const uint32_t* order = warrenDrawMesh(level).triangles.items;
  for (size_t i = 0; i < visible.rangeCount; ++i) {
    const WarrenDrawRange range = visible.ranges[i];
    if (lists((WarrenIndices){order + range.first, range.count}, hit.surface.triangle))
      return range.material == hit.surface.material && lists(visible.objects, hit.surface.object);
  }
  return false;
}

static void checkSight(const WarrenLevel* level) {
  const uint32_t west = warrenLocate(level, kWest);
  const uint32_t east = warrenLocate(level, kEast);
  const WarrenBounds lamp = {kEast, kEast};
  const WarrenVec3 pastEastWall = {9, 1.2F, 2.1F};
  CHECK(warrenCanSee(level, west, east) && warrenCanSee(level, WARREN_NONE, east));
  CHECK(warrenCanSeeBox(level, west, lamp) && warrenCanSeeBox(level, WARREN_NONE, lamp));

  WarrenVisibleSet* set = warrenCreateVisibleSet(level);
  WarrenVisible visible = warrenGatherFromCell(set, west);
  CHECK(visible.viewerCell == west && lists(visible.cells, east));
  CHECK(draws(level, visible, pastEastWall) && draws(level, visible, at(0, -0.5F, 0)));
  visible = warrenGatherFromCell(set, WARREN_NONE);
  CHECK(visible.viewerCell == WARREN_NONE && visible.cells.count == warrenLevelInfo(level).cells);

  // Each looks east from kWest.
  WarrenFrustum frusta[2] = {{kWest, {{{1, 0, 0}, -2}}, 1}};
  CHECK(warrenFrustumFromCamera(kWest, at(1, 0, 0), at(0, 1, 0), 60, 1, &frusta[1]));
  for (int i = 0; i < 2; ++i) {
    CHECK(isAt(frusta[i].eye, 2, 1, 2) && frusta[i].planeCount <= 8);
    visible = warrenGatherInFrustum(set, &frusta[i], kAllOpen);
    CHECK(visible.viewerCell == west && lists(visible.cells, east));
    CHECK(draws(level, visible, pastEastWall) && warrenMayInclude(set, lamp));
    visible = warrenGatherInFrustum(set, &frusta[i], kAllShut);
    CHECK(!lists(visible.cells, east) && !warrenMayInclude(set, lamp));
  }
  CHECK(!warrenFrustumFromCamera(kWest, at(0, 1, 0), at(0, 1, 0), 60, 1, frusta));
  warrenDestroyVisibleSet(set);
  warrenDestroyVisibleSet(NULL);
}

static void checkListingAndLights(const WarrenLevel* level) {
  WarrenVisibleSet* view = warrenCreateVisibleSet(level);
  // Parallel rays along -Z, within half a metre of (1, 0.4), that begin at z = 3.
  const float matrix[16] = {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, -0.1F, 0, -2, -1.2F, 0.3F, 1};
  warrenSetListing(view, WARREN_PRIMITIVES, 0);
  const WarrenVisible seen = warrenGatherView(view, matrix, WARREN_ZERO_TO_ONE, kAllOpen);
  CHECK(seen.objects.count == 2 && lists(seen.objects, kCrate) && seen.rangeCount == 0);
  CHECK(seen.primitiveCount == 2 && lists(seen.objects, seen.primitives[1].object));
  const WarrenBounds boxes[] = {{{1, 0.4F, 2}, {1.1F, 0.5F, 2.1F}},
                                {{3, 0.4F, 2}, {3.1F, 0.5F, 2.1F}}};
  uint8_t answers[] = {7, 7};
  warrenMayIncludeEach(view, boxes, answers, 2);
  CHECK(answers[0] == 1 && answers[1] == 0);

  WarrenVisibleSet* casters = warrenCreateVisibleSet(level);
  const WarrenShadowLight lamp = {.kind = WARREN_POINT_LIGHT, .position = {7, 2, 2}, .range = 20};
  CHECK(warrenGatherCasters(casters, &lamp, kAllOpen).rangeCount > 0);
  CHECK(warrenMayBeLitBy(view, casters));
  warrenGatherCasters(casters, &lamp, kAllShut);
  CHECK(!warrenMayBeLitBy(view, casters));
  CHECK(warrenMayIncludeVolume(casters, 0) && !warrenMayIncludeVolume(view, 0));
  warrenDestroyVisibleSet(view);
  warrenDestroyVisibleSet(casters);
}

static void checkLookups(const WarrenLevel* level) {
  CHECK(warrenFindObject(level, "crate", 0) == kCrate);
  CHECK(warrenFindObject(level, "crate", kCrate + 1) == WARREN_NONE);
  CHECK(isAt(warrenObjectBounds(level, kRooms).max, 8.2F, 3, 4));
  WarrenVec3 point;
  const uint32_t west = warrenLocate(level, kWest);
  CHECK(warrenPointInCell(level, west, &point) && warrenLocate(level, point) == west);
  CHECK(!warrenPointInCell(level, WARREN_NONE, &point));
}

static void checkOtherPlayers(const WarrenLevel* level) {
  const WarrenCollider world = {.level = level};
  const WarrenFilter sight = {WARREN_ALL_LAYERS, kAllOpen, WARREN_OPAQUE_SURFACES};
  CHECK(warrenIsBlocked(world, at(5, 2, 0.5F), at(7, 2, 0.5F), NULL, WARREN_BOTH_SIDES));
  CHECK(!warrenIsBlocked(world, at(5, 2, 0.5F), at(7, 2, 0.5F), &sight, WARREN_BOTH_SIDES));

  WarrenVisibleSet* set = warrenCreateVisibleSet(level);
  const WarrenBounds eyes = {kWest, at(2.2F, 1.2F, 2.2F)};
  CHECK(lists(warrenGatherAround(set, eyes, kAllOpen).cells, warrenLocate(level, kEast)));
  warrenGatherAround(set, eyes, kAllShut);
  CHECK(!warrenMayInclude(set, (WarrenBounds){kEast, kEast}));
  warrenDestroyVisibleSet(set);

  WarrenMover* mover = warrenCreateMover(&world, 1, warrenDefaultCharacter(), NULL);
  const WarrenShape ball = {.kind = WARREN_SPHERE, .radius = 0.2F};
  const WarrenBody bodies[] = {{ball, kWest}, {ball, at(3, 1, 2)}};
  warrenSetBodies(mover, bodies, 2, 0);
  const WarrenMove move = warrenMove(mover, kWest, at(2, 0, 0));
  CHECK(isNear(move.position.x, 2.5F) && move.hasTouched && move.touched.body == 1);
  warrenDestroyMover(mover);
}

static void checkVolumes(const WarrenLevel* level) {
  const WarrenVolume pool = warrenVolume(level, warrenFindVolume(level, "pool"));
  CHECK(isSame(pool.name, "pool") && pool.object == kPool && pool.bounds.max.x == 7);
  const WarrenCollider world = {.level = level};
  const WarrenShape ball = {.kind = WARREN_SPHERE, .radius = 0.5F};
  const WarrenVec3 above = {6.5F, 1.4F, 1.5F};
  uint32_t found;
  CHECK(warrenVolumesAt(world, NULL, above, WARREN_ALL_LAYERS, &found, 1).count == 0);
  CHECK(warrenVolumesAt(world, &ball, above, WARREN_ALL_LAYERS, &found, 1).count == 1);
  WarrenVolumeCrossing splash;
  CHECK(warrenCrossVolumes(world, NULL, above, at(6.5F, 0.4F, 1.5F), 1, &splash, 1).count == 1);
  CHECK(splash.enters && isNear(splash.t, 0.4F) && splash.normal.y == 1);
}

static void checkSound(const WarrenLevel* level) {
  WarrenSoundListener* listener = warrenCreateSoundListener(level);
  WarrenSoundPath path;
  warrenListen(listener, at(3, 1, 2), 50, kAllShut, 10);
  CHECK(warrenHear(listener, at(5, 1, 2), &path));
  CHECK(path.distance == 12 && path.from.x == 5 && path.doors.count == 1);
  warrenListen(listener, at(3, 1, 2), 50, kAllShut, INFINITY);
  CHECK(!warrenHear(listener, at(5, 1, 2), &path));
  warrenDestroySoundListener(listener);

  WarrenSoundSurvey* survey = warrenCreateSoundSurvey(level);
  listener = warrenCreateSoundListenerFrom(survey);
  warrenDestroySoundSurvey(survey);
  warrenListen(listener, at(3, 1, 2), 50, kAllShut, 10);
  CHECK(warrenHear(listener, at(5, 1, 2), &path) && path.towards.x == 3);
  warrenDestroySoundListener(listener);
}

static void checkAndClose(WarrenLevel* level) {
  if (!CHECK(level != NULL)) return;
  checkContents(level);
  checkMarkersAndProperties(level);
  checkCells(level);
  checkPortals(level);
  checkRays(level);
  checkShapes(level);
  checkMoves(level);
  checkMoverCopiesItsArguments(level);
  checkSight(level);
  checkListingAndLights(level);
  checkLookups(level);
  checkOtherPlayers(level);
  checkVolumes(level);
  checkSound(level);
  warrenCloseLevel(level);
}

static bool isRefused(const void* bytes, size_t size, WarrenErrorCode code) {
  WarrenError error;
  return !warrenViewLevel(bytes, size, NULL) && !warrenViewLevel(bytes, size, &error) &&
         error.code == code && strlen(error.message) > 0;
}

int main(int argc, char** argv) {
  const char* path = argc == 2 ? argv[1] : "";
  WarrenError error;
  CHECK(!warrenOpenLevel("no such level.wrn", &error) && error.code == WARREN_ERROR_UNREADABLE);
  checkAndClose(warrenOpenLevel(path, NULL));
  warrenCloseLevel(NULL);

  static uint64_t words[4096];
  char* bytes = (char*)words;
  FILE* file = fopen(path, "rb");
  if (!file) return 1;
  const size_t size = fread(bytes, 1, sizeof words - 1, file);
  fclose(file);
  checkAndClose(warrenViewLevel(bytes, size, &error));

  CHECK(isRefused(bytes, size / 2, WARREN_ERROR_DAMAGED));
  for (size_t i = size; i > 0; --i) bytes[i] = bytes[i - 1];
  CHECK(isRefused(bytes + 1, size, WARREN_ERROR_MISALIGNED));
  CHECK(isRefused(bytes, size, WARREN_ERROR_NOT_A_LEVEL));
  return failures == 0 ? 0 : 1;
}

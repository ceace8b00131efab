// The structs, enums and macros of warren.h. Other languages copy them, so they never change.
#include <stddef.h>

#include "check.h"
#include "warren/warren.h"

// The structs as they were released, each named without its prefix.
// clang-format off
typedef struct { float x, y, z; } Vec3;
typedef struct { WarrenVec3 min, max; } Bounds;
typedef struct { WarrenVec3 normal; float offset; } Plane;
typedef struct { const uint8_t* closed; size_t count; } Doors;
typedef struct { size_t count; bool truncated; } Written;
typedef struct { const uint32_t* items; size_t count; } Indices;
typedef struct { WarrenErrorCode code; char message[252]; } Error;
typedef struct {
  uint32_t triangles, objects, materials, doors, markers, nodes, cells, portals;
  WarrenBounds bounds;
  double area;
  double origin[3];
  bool sealed;
  bool hasPvs;
  bool hasTextureCoordinates;
} LevelInfo;
typedef struct {
  WarrenVec3 corners[3];
  uint32_t object, material, indexInObject, layers, door;
  WarrenSurfaceKind kind;
  bool twoSided;
} Triangle;
typedef struct {
  const WarrenVec3* vertices;
  size_t vertexCount;
  WarrenIndices indices;
  WarrenIndices triangles;
} DrawMesh;
typedef struct { const char* name; float transform[16]; uint32_t properties; } Marker;
typedef struct { const char *key, *value; } Property;
typedef struct {
  WarrenBounds bounds;
  float volume;
  WarrenIndices portals;
  bool seesEverything;
} Cell;
typedef struct {
  WarrenPlane plane;
  const WarrenVec3* corners;
  size_t cornerCount;
  uint32_t frontCell, backCell, door;
} Portal;
typedef struct { const WarrenLevel* level; const float* placement; } Collider;
typedef struct { uint32_t layers; WarrenDoors doors; } Filter;
typedef struct { WarrenShapeKind kind; float radius; WarrenVec3 half; } Shape;
typedef struct {
  WarrenVec3 point;
  WarrenVec3 normal;
  uint32_t triangle, object, material;
} SurfacePoint;
typedef struct { WarrenSurfacePoint surface; float t; float u, v; bool front; } RayHit;
typedef struct { WarrenSurfacePoint surface; float depth; } Contact;
typedef struct { WarrenSurfacePoint surface; float depth; float t; bool startedInside; } SweepHit;
typedef struct { WarrenSurfacePoint surface; float distance; } NearestPoint;
typedef struct {
  float radius;
  float halfSegment;
  float stepHeight;
  float slopeLimitDegrees;
  float skin;
} Character;
typedef struct { WarrenSurfacePoint surface; uint32_t collider; float gap; } Ground;
typedef struct {
  WarrenVec3 position;
  WarrenGround ground;
  bool grounded;
  bool hitWall;
  bool hitCeiling;
  bool cutShort;
  bool trapped;
} Move;
typedef struct { WarrenVec3 eye; WarrenPlane planes[8]; size_t planeCount; } Frustum;
typedef struct { uint32_t first, count; uint32_t material; } DrawRange;
typedef struct {
  uint32_t viewerCell;
  WarrenIndices cells, objects;
  const WarrenDrawRange* ranges;
  size_t rangeCount;
} Visible;
// clang-format on

#define SIZE(Name) CHECK(sizeof(Warren##Name) == sizeof(Name))

// Only pointers to one type can be subtracted, so a member of another type does not compile.
#define MEMBER(Name, member)                                        \
  CHECK(offsetof(Warren##Name, member) == offsetof(Name, member) && \
        (true || &((Warren##Name*)NULL)->member - &((Name*)NULL)->member))

static void checkBasics(void) {
  SIZE(Vec3);
  MEMBER(Vec3, x);
  MEMBER(Vec3, y);
  MEMBER(Vec3, z);

  SIZE(Bounds);
  MEMBER(Bounds, min);
  MEMBER(Bounds, max);

  SIZE(Plane);
  MEMBER(Plane, normal);
  MEMBER(Plane, offset);

  SIZE(Doors);
  MEMBER(Doors, closed);
  MEMBER(Doors, count);

  SIZE(Written);
  MEMBER(Written, count);
  MEMBER(Written, truncated);

  SIZE(Indices);
  MEMBER(Indices, items);
  MEMBER(Indices, count);
}

static void checkContents(void) {
  SIZE(Error);
  MEMBER(Error, code);
  MEMBER(Error, message);

  SIZE(LevelInfo);
  MEMBER(LevelInfo, triangles);
  MEMBER(LevelInfo, objects);
  MEMBER(LevelInfo, materials);
  MEMBER(LevelInfo, doors);
  MEMBER(LevelInfo, markers);
  MEMBER(LevelInfo, nodes);
  MEMBER(LevelInfo, cells);
  MEMBER(LevelInfo, portals);
  MEMBER(LevelInfo, bounds);
  MEMBER(LevelInfo, area);
  MEMBER(LevelInfo, origin);
  MEMBER(LevelInfo, sealed);
  MEMBER(LevelInfo, hasPvs);
  MEMBER(LevelInfo, hasTextureCoordinates);

  SIZE(Triangle);
  MEMBER(Triangle, corners);
  MEMBER(Triangle, object);
  MEMBER(Triangle, material);
  MEMBER(Triangle, indexInObject);
  MEMBER(Triangle, layers);
  MEMBER(Triangle, door);
  MEMBER(Triangle, kind);
  MEMBER(Triangle, twoSided);

  SIZE(DrawMesh);
  MEMBER(DrawMesh, vertices);
  MEMBER(DrawMesh, vertexCount);
  MEMBER(DrawMesh, indices);
  MEMBER(DrawMesh, triangles);

  SIZE(Marker);
  MEMBER(Marker, name);
  MEMBER(Marker, transform);
  MEMBER(Marker, properties);

  SIZE(Property);
  MEMBER(Property, key);
  MEMBER(Property, value);

  SIZE(Cell);
  MEMBER(Cell, bounds);
  MEMBER(Cell, volume);
  MEMBER(Cell, portals);
  MEMBER(Cell, seesEverything);

  SIZE(Portal);
  MEMBER(Portal, plane);
  MEMBER(Portal, corners);
  MEMBER(Portal, cornerCount);
  MEMBER(Portal, frontCell);
  MEMBER(Portal, backCell);
  MEMBER(Portal, door);
}

static void checkCollision(void) {
  SIZE(Collider);
  MEMBER(Collider, level);
  MEMBER(Collider, placement);

  SIZE(Filter);
  MEMBER(Filter, layers);
  MEMBER(Filter, doors);

  SIZE(Shape);
  MEMBER(Shape, kind);
  MEMBER(Shape, radius);
  MEMBER(Shape, half);

  SIZE(SurfacePoint);
  MEMBER(SurfacePoint, point);
  MEMBER(SurfacePoint, normal);
  MEMBER(SurfacePoint, triangle);
  MEMBER(SurfacePoint, object);
  MEMBER(SurfacePoint, material);

  SIZE(RayHit);
  MEMBER(RayHit, surface);
  MEMBER(RayHit, t);
  MEMBER(RayHit, u);
  MEMBER(RayHit, v);
  MEMBER(RayHit, front);

  SIZE(Contact);
  MEMBER(Contact, surface);
  MEMBER(Contact, depth);

  SIZE(SweepHit);
  MEMBER(SweepHit, surface);
  MEMBER(SweepHit, depth);
  MEMBER(SweepHit, t);
  MEMBER(SweepHit, startedInside);

  SIZE(NearestPoint);
  MEMBER(NearestPoint, surface);
  MEMBER(NearestPoint, distance);
}

static void checkCharacter(void) {
  SIZE(Character);
  MEMBER(Character, radius);
  MEMBER(Character, halfSegment);
  MEMBER(Character, stepHeight);
  MEMBER(Character, slopeLimitDegrees);
  MEMBER(Character, skin);

  SIZE(Ground);
  MEMBER(Ground, surface);
  MEMBER(Ground, collider);
  MEMBER(Ground, gap);

  SIZE(Move);
  MEMBER(Move, position);
  MEMBER(Move, ground);
  MEMBER(Move, grounded);
  MEMBER(Move, hitWall);
  MEMBER(Move, hitCeiling);
  MEMBER(Move, cutShort);
  MEMBER(Move, trapped);
}

static void checkVisibility(void) {
  SIZE(Frustum);
  MEMBER(Frustum, eye);
  MEMBER(Frustum, planes);
  MEMBER(Frustum, planeCount);

  SIZE(DrawRange);
  MEMBER(DrawRange, first);
  MEMBER(DrawRange, count);
  MEMBER(DrawRange, material);

  SIZE(Visible);
  MEMBER(Visible, viewerCell);
  MEMBER(Visible, cells);
  MEMBER(Visible, objects);
  MEMBER(Visible, ranges);
  MEMBER(Visible, rangeCount);
}

static void checkValues(void) {
  CHECK(WARREN_NONE == 0xffffffffU && WARREN_ALL_LAYERS == 0xffffffffU);
  CHECK(WARREN_DEFAULT_LAYER == 1U && WARREN_SKY_LAYER == 0x80000000U);
  CHECK(WARREN_ERROR_UNREADABLE == 1 && WARREN_ERROR_NOT_A_LEVEL == 2);
  CHECK(WARREN_ERROR_NEWER_FORMAT == 3 && WARREN_ERROR_MISALIGNED == 4);
  CHECK(WARREN_ERROR_DAMAGED == 5);
  CHECK(WARREN_SURFACE_SOLID == 0 && WARREN_SURFACE_SKY == 1 && WARREN_SURFACE_SEE_THROUGH == 2);
  CHECK(WARREN_SURFACE_CLIP == 3 && WARREN_SURFACE_DECORATION == 4);
  CHECK(WARREN_SURFACE_DOOR == 5 && WARREN_SURFACE_IGNORED == 6);
  CHECK(WARREN_BOTH_SIDES == 0 && WARREN_FRONT_ONLY == 1);
  CHECK(WARREN_SPHERE == 0 && WARREN_CAPSULE == 1 && WARREN_BOX == 2);
  CHECK(WARREN_MINUS_ONE_TO_ONE == 0 && WARREN_ZERO_TO_ONE == 1);

  // Callers in other languages pass each enum as an int.
  CHECK(sizeof(WarrenErrorCode) == sizeof(int) && sizeof(WarrenSurfaceKind) == sizeof(int));
  CHECK(sizeof(WarrenSides) == sizeof(int) && sizeof(WarrenShapeKind) == sizeof(int));
  CHECK(sizeof(WarrenDepthRange) == sizeof(int));
}

void checkLayout(void) {
  checkBasics();
  checkContents();
  checkCollision();
  checkCharacter();
  checkVisibility();
  checkValues();
}

// The warren runtime for C99, and for any language that can call C.
//
// Lengths are metres, Y is up, and the axes are right-handed. A matrix is 16 floats, column by
// column. Text is UTF-8 and ends in a NUL. A pointer may be NULL only where its function says so.
// An index that is out of range, such as WARREN_NONE, gets an empty answer and changes nothing. A
// function that returns whether it found something leaves its output alone if it did not.
//
// Only opening and creating allocate. Any number of threads may share what is passed as const.
#ifndef WARREN_WARREN_H
#define WARREN_WARREN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "api.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Stands for "no cell", "no door" and so on.
#define WARREN_NONE 0xffffffffU

/// Collision layers are the bits of a mask. The first two are the defaults; the rest are yours.
#define WARREN_DEFAULT_LAYER 0x00000001U
#define WARREN_SKY_LAYER 0x80000000U
#define WARREN_ALL_LAYERS 0xffffffffU

// clang-format off
typedef struct WarrenVec3 { float x, y, z; } WarrenVec3;
typedef struct WarrenBounds { WarrenVec3 min, max; } WarrenBounds;
/// The points P with `dot(normal, P) + offset = 0`. The unit normal points to the front.
typedef struct WarrenPlane { WarrenVec3 normal; float offset; } WarrenPlane;
/// Where each of a level's parts stands, and whether it is on.
typedef struct WarrenParts WarrenParts;
/// A nonzero byte at the index of each closed door. Doors past the end are open. `parts` is NULL,
/// unless warrenPartsAsDoors() made it.
typedef struct WarrenDoors {
  const uint8_t* closed;
  size_t count;
  const WarrenParts* parts;
} WarrenDoors;
/// What a query wrote into a buffer, and whether that was too small for the whole answer.
typedef struct WarrenWritten { size_t count; bool truncated; } WarrenWritten;
/// A list that belongs to the level or the set that gave it.
typedef struct WarrenIndices { const uint32_t* items; size_t count; } WarrenIndices;
// clang-format on

// Opening a level.

typedef struct WarrenLevel WarrenLevel;

typedef enum WarrenErrorCode {
  WARREN_ERROR_UNREADABLE = 1,  ///< The file is missing or cannot be read.
  WARREN_ERROR_NOT_A_LEVEL,     ///< The bytes are something other than a level.
  WARREN_ERROR_NEWER_FORMAT,    ///< The level needs a newer runtime.
  WARREN_ERROR_MISALIGNED,      ///< The buffer is not aligned to 8 bytes.
  WARREN_ERROR_DAMAGED          ///< The level is truncated or corrupt.
} WarrenErrorCode;

typedef struct WarrenError {
  WarrenErrorCode code;
  char message[252];  ///< Names the cause, for a person to read.
} WarrenError;

/// Reads and validates a file. On failure it returns NULL and fills `error`, which may be NULL.
WARREN_API WarrenLevel* warrenOpenLevel(const char* path, WarrenError* error);
/// Opens bytes in memory, which it uses in place: keep them unchanged until the level is closed.
WARREN_API WarrenLevel* warrenViewLevel(const void* bytes, size_t size, WarrenError* error);
/// Ends the life of every name and list that the level gave. NULL is ignored.
WARREN_API void warrenCloseLevel(WarrenLevel* level);

// What a level holds.

/// What a level holds, as bits. Without visibility every object may be visible, and without
/// collision nothing collides. Without all, triangles have no corners and are in no range.
typedef enum WarrenContents {
  WARREN_CONTENTS_VISIBILITY = 1,
  WARREN_CONTENTS_COLLISION = 2,
  WARREN_CONTENTS_ALL = 7
} WarrenContents;

typedef struct WarrenLevelInfo {
  uint32_t triangles, objects, materials, doors, markers, volumes, nodes, cells, portals, parts;
  WarrenBounds bounds;
  double area;       ///< The area in square metres, without ignored triangles and volumes.
  double origin[3];  ///< Add it to a level coordinate to get the source's coordinate.
  bool sealed;       ///< No playable space reaches the outside.
  bool hasPvs;       ///< Without a PVS, every cell lists everything.
  bool hasTextureCoordinates;
  WarrenContents contents;
} WarrenLevelInfo;

typedef enum WarrenSurfaceKind {
  WARREN_SURFACE_SOLID,
  WARREN_SURFACE_SKY,
  WARREN_SURFACE_SEE_THROUGH,
  WARREN_SURFACE_CLIP,
  WARREN_SURFACE_DECORATION,
  WARREN_SURFACE_DOOR,
  WARREN_SURFACE_IGNORED,
  WARREN_SURFACE_DETAIL,
  WARREN_SURFACE_VOLUME,
  WARREN_SURFACE_PART,
  WARREN_SURFACE_OCCLUDER
} WarrenSurfaceKind;

typedef struct WarrenTriangle {
  WarrenVec3 corners[3];  ///< They run counter-clockwise, seen from the front.
  uint32_t object, material, indexInObject, layers, door;
  WarrenSurfaceKind kind;
  bool twoSided;
  bool isDetail;  ///< It neither seals nor hides, by its kind or by the compiler's choice.
  uint32_t
      primitive;  ///< An index into the `primitives` of its object's glTF mesh, or WARREN_NONE.
  uint32_t part;
} WarrenTriangle;

/// The arrays that a renderer uploads once. WarrenDrawRange refers to them.
typedef struct WarrenDrawMesh {
  const WarrenVec3* vertices;
  size_t vertexCount;
  WarrenIndices indices;    ///< Three for each drawn triangle. Doors come last.
  WarrenIndices triangles;  ///< The number of the triangle at each place of that order.
} WarrenDrawMesh;

/// Consecutive triangles of the WarrenDrawMesh that share a material.
typedef struct WarrenDrawRange {
  uint32_t first, count;  ///< These count triangles: multiply by 3 for indices.
  uint32_t material;
} WarrenDrawRange;

/// Where an object came from. What its file's format does not have is WARREN_NONE.
typedef struct WarrenObjectSource {
  uint32_t file;      ///< Its place among the compiler's inputs, from 0.
  uint32_t node;      ///< An index into a glTF's `nodes`.
  uint32_t instance;  ///< Its place among that node's EXT_mesh_gpu_instancing instances.
  uint32_t mesh;      ///< An index into a glTF's `meshes`.
} WarrenObjectSource;

typedef struct WarrenMaterialSource {
  uint32_t file;      ///< The first of the compiler's inputs that has it.
  uint32_t material;  ///< An index into a glTF's `materials`, or WARREN_NONE.
} WarrenMaterialSource;

/// The custom properties of an object, a material or a marker, sorted by key. The list lasts as
/// long as the level. Read it with warrenProperty() and warrenFindProperty().
typedef struct WarrenPropertyList {
  const void* store;  ///< This and `first` are the runtime's own.
  uint32_t first;
  uint32_t count;
} WarrenPropertyList;

/// A named empty from the modelling tool.
typedef struct WarrenMarker {
  const char* name;
  float transform[16];
  WarrenPropertyList properties;
} WarrenMarker;

/// A custom property. Numbers and booleans are spelled as in JSON.
typedef struct WarrenProperty {
  const char *key, *value;
} WarrenProperty;

WARREN_API WarrenLevelInfo warrenLevelInfo(const WarrenLevel* level);
/// Triangles are numbered in import order.
WARREN_API WarrenTriangle warrenTriangle(const WarrenLevel* level, uint32_t index);
WARREN_API WarrenDrawMesh warrenDrawMesh(const WarrenLevel* level);
/// The texture coordinates at a hit's barycentric `u` and `v`, if the level keeps any.
WARREN_API bool warrenTextureCoordinates(const WarrenLevel* level, uint32_t triangle, float u,
                                         float v, float coordinates[2]);

WARREN_API const char* warrenObjectName(const WarrenLevel* level, uint32_t object);
/// The first object from index `start` on that has this name, or WARREN_NONE.
WARREN_API uint32_t warrenFindObject(const WarrenLevel* level, const char* name, uint32_t start);
/// The box round an object where it was built, whatever the level's contents.
WARREN_API WarrenBounds warrenObjectBounds(const WarrenLevel* level, uint32_t object);
WARREN_API const char* warrenMaterialName(const WarrenLevel* level, uint32_t material);
WARREN_API WarrenObjectSource warrenObjectSource(const WarrenLevel* level, uint32_t object);
WARREN_API WarrenMaterialSource warrenMaterialSource(const WarrenLevel* level, uint32_t material);
WARREN_API WarrenPropertyList warrenObjectProperties(const WarrenLevel* level, uint32_t object);
WARREN_API WarrenPropertyList warrenMaterialProperties(const WarrenLevel* level, uint32_t material);
/// The property at an index. From the list's count on, its key and its value are "".
WARREN_API WarrenProperty warrenProperty(WarrenPropertyList list, uint32_t index);
/// The value of the property with this key, or NULL.
WARREN_API const char* warrenFindProperty(WarrenPropertyList list, const char* key);
WARREN_API const char* warrenDoorName(const WarrenLevel* level, uint32_t door);
/// The first door with this name, or WARREN_NONE.
WARREN_API uint32_t warrenFindDoor(const WarrenLevel* level, const char* name);

WARREN_API WarrenMarker warrenMarker(const WarrenLevel* level, uint32_t index);
/// The first marker from index `start` on that has this name, or WARREN_NONE.
WARREN_API uint32_t warrenFindMarker(const WarrenLevel* level, const char* name, uint32_t start);

// Parts: doors, lifts and all else that the game may move or switch off.

/// A part as it was built. The doors are the first parts, so a door's number is also its part's.
typedef struct WarrenPart {
  const char* name;
  uint32_t object;  ///< What it was made of. Its source and properties are that object's.
  WarrenBounds bounds;
  WarrenVec3 pivot;  ///< The point that it turns about, such as a door's hinge.
  const WarrenDrawRange* ranges;
  size_t rangeCount;
  bool isDoor;
  bool hides;  ///< It is an opaque door, which hides what is behind it while it is shut.
} WarrenPart;

typedef struct WarrenPartState {
  float placement[16];  ///< The matrix that it was last placed by, and is to be drawn by.
  WarrenBounds bounds;  ///< A box round it there.
  bool isOn;
} WarrenPartState;

WARREN_API WarrenPart warrenPart(const WarrenLevel* level, uint32_t index);
/// The first part from index `start` on that has this name, or WARREN_NONE.
WARREN_API uint32_t warrenFindPart(const WarrenLevel* level, const char* name, uint32_t start);

/// At first doors are off, and so open, and the other parts are on and where they were built. The
/// level must outlive the state.
WARREN_API WarrenParts* warrenCreateParts(const WarrenLevel* level);
/// Frees the state. NULL is ignored.
WARREN_API void warrenDestroyParts(WarrenParts* parts);
/// Switches a part on, and puts it where `placement` takes it from the place where it was built.
/// NULL puts it back there, which shuts a door. Fails for a matrix that is not finite or has no
/// inverse.
WARREN_API bool warrenPlacePart(WarrenParts* parts, uint32_t part, const float* placement);
/// No query meets or lists a part that is off. A door that is off is open.
WARREN_API void warrenSwitchPartOff(WarrenParts* parts, uint32_t part);
WARREN_API WarrenPartState warrenPartState(const WarrenParts* parts, uint32_t part);
/// A query that is given this takes each part where it then stands. It lasts as long as the state.
WARREN_API WarrenDoors warrenPartsAsDoors(const WarrenParts* parts);

// Cells and portals.

/// A connected piece of open space. It need not be convex.
typedef struct WarrenCell {
  WarrenBounds bounds;
  float volume;  ///< The space that it holds, in cubic metres.
  WarrenIndices portals;
  bool seesEverything;
} WarrenCell;

/// A convex opening between two cells. It covers the real opening, and may be larger.
typedef struct WarrenPortal {
  WarrenPlane plane;
  const WarrenVec3* corners;  ///< They run counter-clockwise, seen from the front.
  size_t cornerCount;
  uint32_t frontCell, backCell, door;
} WarrenPortal;

WARREN_API WarrenCell warrenCell(const WarrenLevel* level, uint32_t index);
/// Searches for a point that is well inside a cell. It fails if that is not playable, and may for a
/// sliver.
WARREN_API bool warrenPointInCell(const WarrenLevel* level, uint32_t cell, WarrenVec3* point);
WARREN_API WarrenPortal warrenPortal(const WarrenLevel* level, uint32_t index);
/// The cell at a point, or WARREN_NONE in solid, outside a sealed level, or far beyond the bounds.
WARREN_API uint32_t warrenLocate(const WarrenLevel* level, WarrenVec3 point);
/// The cells that a segment crosses, in order. Walls do not stop it.
WARREN_API WarrenWritten warrenCellsAlong(const WarrenLevel* level, WarrenVec3 from, WarrenVec3 to,
                                          uint32_t* cells, size_t capacity);
/// The cells that a box touches, each once. Near slanted walls a neighbour may be included.
WARREN_API WarrenWritten warrenCellsTouching(const WarrenLevel* level, WarrenBounds box,
                                             uint32_t* cells, size_t capacity);
/// Whether a segment passes through a portal, in either direction.
WARREN_API bool warrenPassesThrough(const WarrenLevel* level, uint32_t portal, WarrenVec3 from,
                                    WarrenVec3 to);
/// Whether portals lead from one cell to the other past no closed door.
WARREN_API bool warrenAreConnected(const WarrenLevel* level, uint32_t cellA, uint32_t cellB,
                                   WarrenDoors doors);

// Collision. A query with a negative size, or with a number that is not finite or is beyond 1e9 m,
// finds nothing. So does a ray of no length. A sweep of no length tests for overlap.

typedef struct WarrenCollider {
  const WarrenLevel* level;
  /// NULL, or a matrix that takes the level into the world, and has an inverse.
  const float* placement;
  /// NULL, or the state of this level's doors, in place of the filter's.
  const WarrenDoors* doors;
} WarrenCollider;

/// Which of the surfaces that collide count, by how they look.
typedef enum WarrenSurfaces {
  WARREN_ALL_SURFACES,
  WARREN_DRAWN_SURFACES,  ///< All but clip, as for a shot or a pointer.
  WARREN_OPAQUE_SURFACES  ///< All but clip and what is see-through, as for a line of sight.
} WarrenSurfaces;

/// Which triangles a query can meet. NULL in its place means all layers, with every door open.
typedef struct WarrenFilter {
  uint32_t layers;    ///< A triangle counts if it is on any of these.
  WarrenDoors doors;  ///< A door's triangles count while it is closed.
  WarrenSurfaces surfaces;
} WarrenFilter;

typedef enum WarrenSides { WARREN_BOTH_SIDES, WARREN_FRONT_ONLY } WarrenSides;
typedef enum WarrenShapeKind { WARREN_SPHERE, WARREN_CAPSULE, WARREN_BOX } WarrenShapeKind;

/// A convex shape about its centre.
typedef struct WarrenShape {
  WarrenShapeKind kind;
  float radius;     ///< The radius of a sphere or a capsule.
  WarrenVec3 half;  ///< Half of a capsule's segment, or the half extents of an axis-aligned box.
} WarrenShape;

typedef struct WarrenSurfacePoint {
  WarrenVec3 point;
  WarrenVec3 normal;  ///< A unit vector that points from the level towards the query.
  uint32_t triangle, object, material, part;
} WarrenSurfacePoint;

typedef struct WarrenRayHit {
  WarrenSurfacePoint surface;
  float t;     ///< 0 at the ray's start and 1 at its end.
  float u, v;  ///< The point is `(1 - u - v) * v0 + u * v1 + v * v2`.
  bool front;
} WarrenRayHit;

/// An overlap. Moving the shape `depth` metres along the normal takes it out of that triangle.
typedef struct WarrenContact {
  WarrenSurfacePoint surface;
  float depth;
} WarrenContact;

typedef struct WarrenSweepHit {
  WarrenSurfacePoint surface;
  float depth;
  float t;             ///< 0 at the sweep's start and 1 at its end.
  bool startedInside;  ///< Then `t` is 0, and this is the deepest overlap, of `depth` metres.
} WarrenSweepHit;

typedef struct WarrenNearestPoint {
  WarrenSurfacePoint surface;
  float distance;
} WarrenNearestPoint;

/// The first hit on a segment. No ray slips between triangles that share an edge or a corner.
WARREN_API bool warrenCastRay(WarrenCollider collider, WarrenVec3 from, WarrenVec3 to,
                              const WarrenFilter* filter, WarrenSides sides, WarrenRayHit* hit);
/// Whether anything is hit. Faster than warrenCastRay(), for lines of sight.
WARREN_API bool warrenIsBlocked(WarrenCollider collider, WarrenVec3 from, WarrenVec3 to,
                                const WarrenFilter* filter, WarrenSides sides);
/// The hits on a segment, nearest first; if they do not all fit, the nearest ones.
WARREN_API WarrenWritten warrenCastRayAll(WarrenCollider collider, WarrenVec3 from, WarrenVec3 to,
                                          const WarrenFilter* filter, WarrenSides sides,
                                          WarrenRayHit* hits, size_t capacity);
/// How deep a shape at `position` may lie in a surface and still only touch it: 0.1 mm or more.
WARREN_API float warrenContactTolerance(WarrenVec3 position);
/// The first contact of a shape whose centre moves along a segment, at any speed. A shape that only
/// touches a surface may slide along it or leave it.
WARREN_API bool warrenSweep(WarrenCollider collider, WarrenShape shape, WarrenVec3 from,
                            WarrenVec3 to, const WarrenFilter* filter, WarrenSweepHit* hit);
/// Whether the shape is in any triangle, deeper than touching.
WARREN_API bool warrenOverlaps(WarrenCollider collider, WarrenShape shape, WarrenVec3 position,
                               const WarrenFilter* filter);
/// The shape's overlaps, deepest first. A flat floor gives one, however it is cut.
WARREN_API WarrenWritten warrenFindContacts(WarrenCollider collider, WarrenShape shape,
                                            WarrenVec3 position, const WarrenFilter* filter,
                                            WarrenContact* contacts, size_t capacity);
/// The numbers of the colliding triangles that the shape overlaps, each once and in rising order.
WARREN_API WarrenWritten warrenFindTriangles(WarrenCollider collider, WarrenShape shape,
                                             WarrenVec3 position, const WarrenFilter* filter,
                                             uint32_t* triangles, size_t capacity);
/// The level's closest point, if one is within `maxDistance`, which may be infinite.
WARREN_API bool warrenClosestPoint(WarrenCollider collider, WarrenVec3 point, float maxDistance,
                                   const WarrenFilter* filter, WarrenNearestPoint* nearest);

// The character mover. The game keeps the position and the velocity, and adds gravity.

typedef struct WarrenMover WarrenMover;

/// An upright capsule. Positions are those of its centre.
typedef struct WarrenCharacter {
  float radius;
  float halfSegment;        ///< The capsule's segment reaches this far above and below the centre.
  float stepHeight;         ///< The tallest ledge that it walks onto or down from.
  float slopeLimitDegrees;  ///< The steepest ground that it stands on, from 0 to under 90.
  float skin;               ///< The distance that it keeps from surfaces.
} WarrenCharacter;

/// One of the game's own obstacles, such as another character or a crate.
typedef struct WarrenBody {
  WarrenShape shape;
  WarrenVec3 position;  ///< Where the shape's centre is.
} WarrenBody;

typedef struct WarrenGround {
  WarrenSurfacePoint surface;
  uint32_t collider;  ///< Which of the mover's colliders it belongs to.
  float clearance;    ///< How far the character could sink before it touches.
  uint32_t body;      ///< If it is a body, which one. Its other indices are then WARREN_NONE.
} WarrenGround;

/// Where a character met a wall or a ceiling.
typedef struct WarrenTouch {
  WarrenSurfacePoint surface;
  uint32_t collider;  ///< Which of the mover's colliders it belongs to.
  uint32_t body;      ///< If it is a body, which one. Its other indices are then WARREN_NONE.
} WarrenTouch;

typedef struct WarrenMove {
  WarrenVec3 position;
  WarrenGround ground;  ///< What it stands on, if it is `grounded`.
  bool grounded;        ///< It stands on something, which it never does while it rises.
  bool hitWall;         ///< Something too steep to stand on changed its way.
  bool hitCeiling;      ///< It could not rise as far as asked.
  bool cutShort;        ///< It met more surfaces than one move handles, and stopped there.
  bool trapped;         ///< It overlaps something and fits nowhere near, so it stays put.
  bool hasTouched;      ///< A wall or a ceiling changed its way.
  WarrenTouch touched;  ///< The last one that did.
} WarrenMove;

/// A person 1.8 m tall, who steps up 0.35 m and stands on slopes of 45 degrees.
WARREN_API WarrenCharacter warrenDefaultCharacter(void);
/// Copies its arguments, but the levels, doors' bytes and parts must outlive the mover.
WARREN_API WarrenMover* warrenCreateMover(const WarrenCollider* colliders, size_t count,
                                          WarrenCharacter character, const WarrenFilter* filter);
/// Frees a mover. NULL is ignored.
WARREN_API void warrenDestroyMover(WarrenMover* mover);
/// Replaces the collider at `index`, as when a lift has moved.
WARREN_API void warrenSetCollider(WarrenMover* mover, size_t index, WarrenCollider collider);
/// From now on the mover also meets these bodies, apart from the one at index `self`. Each call
/// reads the array anew, so it must last until another is set.
WARREN_API void warrenSetBodies(WarrenMover* mover, const WarrenBody* bodies, size_t count,
                                uint32_t self);

/// One whole move by this tick's displacement. A character that starts free ends free.
WARREN_API WarrenMove warrenMove(const WarrenMover* mover, WarrenVec3 position, WarrenVec3 motion);
/// What becomes of a character when the collider at `index` moves between two placements: it is
/// carried, pushed aside or `trapped`. Call it before warrenMove(), as each collider moves.
WARREN_API WarrenMove warrenCarry(const WarrenMover* mover, WarrenVec3 position, uint32_t index,
                                  const float from[16], const float to[16]);
/// As warrenCarry(), when a part moves. It is a part of the first collider whose parts the mover
/// has.
WARREN_API WarrenMove warrenCarryByPart(const WarrenMover* mover, WarrenVec3 position,
                                        uint32_t part, const float from[16], const float to[16]);
/// Moves as far as it can, and slides along what it meets. It takes no steps.
WARREN_API WarrenMove warrenSlide(const WarrenMover* mover, WarrenVec3 position, WarrenVec3 motion);
/// Walks by the horizontal `motion`, over any step. Fails unless it starts on ground, and ends on
/// ground that is at most a step above `ground`.
WARREN_API bool warrenStepUp(const WarrenMover* mover, WarrenVec3 position, WarrenVec3 motion,
                             const WarrenGround* ground, WarrenMove* move);
/// Comes down onto ground within the step height, if there is any.
WARREN_API bool warrenStickToGround(const WarrenMover* mover, WarrenVec3 position,
                                    WarrenMove* move);
/// Ground within `reach` below: a slope within the limit, a step up to one, or a crease.
WARREN_API bool warrenFindGround(const WarrenMover* mover, WarrenVec3 position, float reach,
                                 WarrenGround* ground);
/// A nearby position with no overlap, or `position` itself. Fails where the character does not fit.
WARREN_API bool warrenLeaveOverlap(const WarrenMover* mover, WarrenVec3 position,
                                   WarrenVec3* freed);

// Visibility. No answer ever leaves out something visible.

/// Buffers for visibility queries, and the latest answer. Keep one for each thread or camera.
typedef struct WarrenVisibleSet WarrenVisibleSet;

/// What a perspective camera takes in: the space in front of its first `planeCount` planes.
typedef struct WarrenFrustum {
  WarrenVec3 eye;
  WarrenPlane planes[8];
  size_t planeCount;
} WarrenFrustum;

/// A projection's clip-space depth, from near to far. A perspective one with reversed depth may
/// also be given as zero to one.
typedef enum WarrenDepthRange {
  WARREN_MINUS_ONE_TO_ONE,
  WARREN_ZERO_TO_ONE,
  WARREN_ONE_TO_ZERO
} WarrenDepthRange;

/// The triangles of one object that have one material, as its source has them.
typedef struct WarrenVisiblePrimitive {
  uint32_t object;
  uint32_t primitive;  ///< An index into its glTF mesh's `primitives`, or WARREN_NONE.
  uint32_t material;
} WarrenVisiblePrimitive;

/// How finely an answer is listed. Each gives what those after it do, and costs more.
typedef enum WarrenGrain { WARREN_TRIANGLES, WARREN_PRIMITIVES, WARREN_OBJECTS } WarrenGrain;

typedef enum WarrenShadowLightKind {
  WARREN_SUN,
  WARREN_POINT_LIGHT,
  WARREN_SPOT_LIGHT
} WarrenShadowLightKind;

typedef struct WarrenShadowLight {
  WarrenShadowLightKind kind;
  WarrenVec3 position;     ///< Where a point or a spot light is.
  WarrenVec3 direction;    ///< The way that a sun or a spot light shines.
  float range;             ///< How far a point or a spot light shines. It may be infinite.
  float coneDegrees;       ///< The angle of a spot light's cone, from side to side.
  WarrenBounds receivers;  ///< Where a sun's shadows are wanted.
} WarrenShadowLight;

/// What a set has gathered. The lists last until it gathers again.
typedef struct WarrenVisible {
  uint32_t viewerCell;                       ///< The cell that the answer is for, or WARREN_NONE.
  WarrenIndices cells, objects;              ///< Each is there once, in no set order.
  const WarrenVisiblePrimitive* primitives;  ///< They are in no set order.
  size_t primitiveCount;
  const WarrenDrawRange* ranges;  ///< They are sorted by material.
  size_t rangeCount;
  /// The parts that may show, if the doors came from warrenPartsAsDoors(). They are then in no
  /// range, since each is drawn by its own placement.
  WarrenIndices parts;
} WarrenVisible;

/// Whether any point of one cell may see any point of the other. True if either is WARREN_NONE.
WARREN_API bool warrenCanSee(const WarrenLevel* level, uint32_t fromCell, uint32_t toCell);
/// Whether an object within `box` may be visible from a cell. True from WARREN_NONE.
WARREN_API bool warrenCanSeeBox(const WarrenLevel* level, uint32_t fromCell, WarrenBounds box);

/// A camera with no near or far plane. `aspect` is width over height. Fails unless `forward` and
/// `up` differ in direction and the angle is between 0 and 180.
WARREN_API bool warrenFrustumFromCamera(WarrenVec3 eye, WarrenVec3 forward, WarrenVec3 up,
                                        float verticalFovDegrees, float aspect,
                                        WarrenFrustum* frustum);

/// The level must outlive the set.
WARREN_API WarrenVisibleSet* warrenCreateVisibleSet(const WarrenLevel* level);
/// Frees a set. NULL is ignored.
WARREN_API void warrenDestroyVisibleSet(WarrenVisibleSet* set);
/// Sets how the answers from now on are listed. `drawCost` is how many spare triangles may be drawn
/// to save one draw call. A new set lists triangles, with a cost of 0.
WARREN_API void warrenSetListing(WarrenVisibleSet* set, WarrenGrain grain, uint32_t drawCost);
/// All that may be visible from anywhere in a cell. From WARREN_NONE, that is everything.
WARREN_API WarrenVisible warrenGatherFromCell(WarrenVisibleSet* set, uint32_t cell);
/// The same, with the parts where they now stand, unless `parts` is NULL. It sees past shut doors.
WARREN_API WarrenVisible warrenGatherFromCellWithParts(WarrenVisibleSet* set, uint32_t cell,
                                                       const WarrenParts* parts);
/// What a camera may see. Back faces and what lies behind closed doors are left out.
WARREN_API WarrenVisible warrenGatherInFrustum(WarrenVisibleSet* set, const WarrenFrustum* frustum,
                                               WarrenDoors doors);
/// What any camera may see: perspective or orthographic, with any depth, with an oblique near
/// plane, or mirrored. If the matrix is no camera's, that is everything.
WARREN_API WarrenVisible warrenGatherView(WarrenVisibleSet* set, const float viewProjection[16],
                                          WarrenDepthRange depth, WarrenDoors doors);
/// What may be seen in any direction from any point of a box, as a server needs for a player.
WARREN_API WarrenVisible warrenGatherAround(WarrenVisibleSet* set, WarrenBounds eyes,
                                            WarrenDoors doors);
/// What may cast a light's shadows, when it is drawn from both sides. The sky casts none.
WARREN_API WarrenVisible warrenGatherCasters(WarrenVisibleSet* set, const WarrenShadowLight* light,
                                             WarrenDoors doors);
/// Whether an object within `box` may be visible, or may cast a shadow, by the latest answer.
WARREN_API bool warrenMayInclude(const WarrenVisibleSet* set, WarrenBounds box);
/// Tests `count` boxes as warrenMayInclude() does. Each of the `answers` becomes 0 or 1.
WARREN_API void warrenMayIncludeEach(const WarrenVisibleSet* set, const WarrenBounds* boxes,
                                     uint8_t* answers, size_t count);
/// Whether the light whose casters are in one set may reach anything that is in a view.
WARREN_API bool warrenMayBeLitBy(const WarrenVisibleSet* view, const WarrenVisibleSet* casters);

// Volumes: named regions of any shape, which may overlap walls and each other.

typedef struct WarrenVolume {
  const char* name;
  WarrenBounds bounds;
  uint32_t object;  ///< What it was made of. Its properties are that object's.
  uint32_t layers;
} WarrenVolume;

typedef struct WarrenVolumeCrossing {
  uint32_t volume;
  float t;            ///< 0 at the start of the move and 1 at its end.
  WarrenVec3 point;   ///< Where the shape touches the volume's surface.
  WarrenVec3 normal;  ///< A unit vector that points out of the volume.
  bool enters;        ///< The shape enters the volume here, or else leaves it.
} WarrenVolumeCrossing;

WARREN_API WarrenVolume warrenVolume(const WarrenLevel* level, uint32_t index);
/// The first volume with this name, or WARREN_NONE.
WARREN_API uint32_t warrenFindVolume(const WarrenLevel* level, const char* name);
/// The volumes on any of `layers` that a shape overlaps or lies wholly in, in rising order. With
/// NULL for the shape, those that hold the point.
WARREN_API WarrenWritten warrenVolumesAt(WarrenCollider collider, const WarrenShape* shape,
                                         WarrenVec3 position, uint32_t layers, uint32_t* volumes,
                                         size_t capacity);
/// Where a moving shape, or with NULL a point, begins and ceases to overlap each volume, earliest
/// first. One that starts in a volume does not enter it.
WARREN_API WarrenWritten warrenCrossVolumes(WarrenCollider collider, const WarrenShape* shape,
                                            WarrenVec3 from, WarrenVec3 to, uint32_t layers,
                                            WarrenVolumeCrossing* crossings, size_t capacity);
/// Whether anything within a volume may be visible, by the set's latest answer.
WARREN_API bool warrenMayIncludeVolume(const WarrenVisibleSet* set, uint32_t volume);

// Sound. It goes round opaque walls, and passes through glass, clip and detail.

/// The air and the corners of a level. It never changes, so listeners and threads may share it.
typedef struct WarrenSoundSurvey WarrenSoundSurvey;
/// Buffers for the search, and its latest result. Keep one for each thread or pair of ears.
typedef struct WarrenSoundListener WarrenSoundListener;

typedef struct WarrenSoundPath {
  float distance;       ///< The length of the way, with the cost of its shut doors.
  WarrenVec3 from;      ///< What the sound seems to come from: its last bend, or else the source.
  WarrenIndices doors;  ///< The doors on the way, from the listener on, until the next call.
  WarrenVec3 towards;   ///< What it sets out towards: its first bend, or else the listener.
} WarrenSoundPath;

/// Surveys a level, which belongs with loading. The level must outlive the survey and its
/// listeners, which hear nothing unless it has all its contents.
WARREN_API WarrenSoundSurvey* warrenCreateSoundSurvey(const WarrenLevel* level);
/// Frees a survey. Its listeners keep what they need of it. NULL is ignored.
WARREN_API void warrenDestroySoundSurvey(WarrenSoundSurvey* survey);
/// Makes a listener that shares a survey, which is quick.
WARREN_API WarrenSoundListener* warrenCreateSoundListenerFrom(const WarrenSoundSurvey* survey);
/// Makes a listener with a survey of its own.
WARREN_API WarrenSoundListener* warrenCreateSoundListener(const WarrenLevel* level);
/// Frees a listener. NULL is ignored.
WARREN_API void warrenDestroySoundListener(WarrenSoundListener* listener);
/// Searches outward as far as `range` metres of way. Each shut door adds `doorCost` metres. Either
/// may be infinite. The doors' bytes are copied.
WARREN_API void warrenListen(WarrenSoundListener* listener, WarrenVec3 position, float range,
                             WarrenDoors doors, float doorCost);
/// The shortest way from a source, if one is within range.
WARREN_API bool warrenHear(WarrenSoundListener* listener, WarrenVec3 source, WarrenSoundPath* path);

#ifdef __cplusplus
}
#endif

#endif

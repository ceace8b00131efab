// Conversions between the records of the C header and those of the runtime.
#pragma once

#include <memory>

#include "warren/warren.h"
#include "warren/warren.hpp"

struct WarrenLevel : warren::Level {};
struct WarrenParts : warren::Parts {
  using Parts::Parts;
};
struct WarrenVisibleSet : warren::VisibleSet {
  using VisibleSet::VisibleSet;
};

namespace warren {

static_assert(WARREN_NONE == kNone && WARREN_ALL_LAYERS == kAllLayers);
static_assert(WARREN_DEFAULT_LAYER == kDefaultLayer && WARREN_SKY_LAYER == kSkyLayer);
static_assert(int{WARREN_OPAQUE_SURFACES} == int(Surfaces::Opaque));

inline Vec3 fromC(WarrenVec3 v) { return {v.x, v.y, v.z}; }
inline Bounds fromC(const WarrenBounds& box) { return {fromC(box.min), fromC(box.max)}; }
inline Doors fromC(WarrenDoors doors) {
  return {{doors.closed, doors.count}, doors.parts ? Doors(*doors.parts).parts : nullptr};
}

inline Mat4 fromC(const float* matrix) {
  Mat4 copy;
  std::copy_n(matrix, copy.elements.size(), copy.elements.begin());
  return copy;
}

inline Collider fromC(WarrenCollider collider) {
  Collider copy(*collider.level);
  if (collider.placement) copy.placement = fromC(collider.placement);
  if (collider.doors) copy.doors = fromC(*collider.doors);
  return copy;
}

inline Shape fromC(const WarrenShape& shape) {
  return {Shape::Kind(shape.kind), shape.radius, fromC(shape.half)};
}

inline Filter fromC(const WarrenFilter* filter) {
  return filter ? Filter{filter->layers, fromC(filter->doors), Surfaces(filter->surfaces)}
                : Filter{};
}

inline WarrenVec3 toC(Vec3 v) { return {v.x, v.y, v.z}; }
inline WarrenBounds toC(const Bounds& box) { return {toC(box.min), toC(box.max)}; }
inline WarrenPlane toC(const Plane& plane) { return {toC(plane.normal), plane.offset}; }
inline WarrenWritten toC(Written written) { return {written.count, written.truncated}; }
inline WarrenIndices toC(std::span<const uint32_t> list) { return {list.data(), list.size()}; }

inline WarrenSurfacePoint surfaceOf(const SurfacePoint& at) {
  return {toC(at.point), toC(at.normal), at.triangle, at.object, at.material, at.part};
}

inline WarrenRayHit toC(const RayHit& hit) {
  return {surfaceOf(hit), hit.t, hit.u, hit.v, hit.front};
}
inline WarrenContact toC(const Contact& contact) { return {surfaceOf(contact), contact.depth}; }
inline WarrenSweepHit toC(const SweepHit& hit) {
  return {surfaceOf(hit), hit.depth, hit.t, hit.startedInside};
}
inline WarrenNearestPoint toC(const NearestPoint& nearest) {
  return {surfaceOf(nearest), nearest.distance};
}
inline WarrenGround toC(const Ground& ground) {
  return {surfaceOf(ground), ground.collider, ground.clearance, ground.body};
}
inline WarrenTouch toC(const Touch& touch) {
  return {surfaceOf(touch), touch.collider, touch.body};
}
inline WarrenMove toC(const Move& move) {
  return {.position = toC(move.position),
          .ground = toC(move.ground.value_or(Ground{})),
          .grounded = move.ground.has_value(),
          .hitWall = move.hitWall,
          .hitCeiling = move.hitCeiling,
          .cutShort = move.cutShort,
          .trapped = move.trapped,
          .hasTouched = move.touched.has_value(),
          .touched = toC(move.touched.value_or(Touch{}))};
}

inline WarrenVolumeCrossing toC(const VolumeCrossing& crossing) {
  return {crossing.volume, crossing.t, toC(crossing.point), toC(crossing.normal), crossing.enters};
}
inline WarrenSoundPath toC(const SoundPath& path) {
  return {path.distance, toC(path.from), toC(path.doors), toC(path.towards)};
}

inline WarrenFrustum toC(const Frustum& frustum) {
  WarrenFrustum copy{toC(frustum.eye), {}, frustum.planeCount};
  static_assert(std::size(copy.planes) == Frustum::kMaxPlanes);
  for (size_t i = 0; i < frustum.planeCount; ++i) copy.planes[i] = toC(frustum.planes[i]);
  return copy;
}

/// Reads records in place as those of the other language, which has the same fields.
template <class CRecord, class Record>
const CRecord* viewAs(std::span<const Record> records) {
  static_assert(sizeof(CRecord) == sizeof(Record));
  return reinterpret_cast<const CRecord*>(records.data());
}

/// Writes the answer if there is one, and says whether there is.
template <class Answer, class CAnswer>
bool deliver(const std::optional<Answer>& answer, CAnswer* output) {
  if (answer) *output = toC(*answer);
  return answer.has_value();
}

/// Lends the caller's buffer to `query` for the runtime's own records, then converts them in place.
template <class Record, class CRecord, class Query>
WarrenWritten fill(CRecord* buffer, size_t capacity, Query query) {
  static_assert(sizeof(Record) == sizeof(CRecord));
  static_assert(alignof(CRecord) % alignof(Record) == 0);
  const std::span<Record> records(reinterpret_cast<Record*>(buffer), capacity);
  const Written written = query(records);
  for (size_t i = 0; i < written.count; ++i) std::construct_at(buffer + i, toC(records[i]));
  return toC(written);
}

}  // namespace warren

#include <memory>

#include "runtime/c/convert.hpp"

using namespace warren;

static_assert(int{WARREN_FRONT_ONLY} == int(Sides::FrontOnly));
static_assert(int{WARREN_BOX} == int(Shape::Kind::Box));

namespace {

Shape shapeOf(const WarrenShape& shape) {
  return {Shape::Kind(shape.kind), shape.radius, fromC(shape.half)};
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

}  // namespace

bool warrenCastRay(WarrenCollider collider, WarrenVec3 from, WarrenVec3 to,
                   const WarrenFilter* filter, WarrenSides sides, WarrenRayHit* hit) {
  return deliver(castRay(fromC(collider), fromC(from), fromC(to), fromC(filter), Sides(sides)),
                 hit);
}

bool warrenIsBlocked(WarrenCollider collider, WarrenVec3 from, WarrenVec3 to,
                     const WarrenFilter* filter, WarrenSides sides) {
  return isBlocked(fromC(collider), fromC(from), fromC(to), fromC(filter), Sides(sides));
}

WarrenWritten warrenCastRayAll(WarrenCollider collider, WarrenVec3 from, WarrenVec3 to,
                               const WarrenFilter* filter, WarrenSides sides, WarrenRayHit* hits,
                               size_t capacity) {
  return fill<RayHit>(hits, capacity, [&](std::span<RayHit> records) {
    return castRayAll(fromC(collider), fromC(from), fromC(to), records, fromC(filter),
                      Sides(sides));
  });
}

float warrenContactTolerance(WarrenVec3 position) { return contactTolerance(fromC(position)); }

bool warrenSweep(WarrenCollider collider, WarrenShape shape, WarrenVec3 from, WarrenVec3 to,
                 const WarrenFilter* filter, WarrenSweepHit* hit) {
  return deliver(sweep(fromC(collider), shapeOf(shape), fromC(from), fromC(to), fromC(filter)),
                 hit);
}

bool warrenOverlaps(WarrenCollider collider, WarrenShape shape, WarrenVec3 position,
                    const WarrenFilter* filter) {
  return overlaps(fromC(collider), shapeOf(shape), fromC(position), fromC(filter));
}

WarrenWritten warrenFindContacts(WarrenCollider collider, WarrenShape shape, WarrenVec3 position,
                                 const WarrenFilter* filter, WarrenContact* contacts,
                                 size_t capacity) {
  return fill<Contact>(contacts, capacity, [&](std::span<Contact> records) {
    return findContacts(fromC(collider), shapeOf(shape), fromC(position), records, fromC(filter));
  });
}

bool warrenClosestPoint(WarrenCollider collider, WarrenVec3 point, float maxDistance,
                        const WarrenFilter* filter, WarrenNearestPoint* nearest) {
  return deliver(closestPoint(fromC(collider), fromC(point), maxDistance, fromC(filter)), nearest);
}

#include "runtime/c/convert.hpp"

using namespace warren;

static_assert(int{WARREN_FRONT_ONLY} == int(Sides::FrontOnly));
static_assert(int{WARREN_BOX} == int(Shape::Kind::Box));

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
  return deliver(sweep(fromC(collider), fromC(shape), fromC(from), fromC(to), fromC(filter)), hit);
}

bool warrenOverlaps(WarrenCollider collider, WarrenShape shape, WarrenVec3 position,
                    const WarrenFilter* filter) {
  return overlaps(fromC(collider), fromC(shape), fromC(position), fromC(filter));
}

WarrenWritten warrenFindContacts(WarrenCollider collider, WarrenShape shape, WarrenVec3 position,
                                 const WarrenFilter* filter, WarrenContact* contacts,
                                 size_t capacity) {
  return fill<Contact>(contacts, capacity, [&](std::span<Contact> records) {
    return findContacts(fromC(collider), fromC(shape), fromC(position), records, fromC(filter));
  });
}

WarrenWritten warrenFindTriangles(WarrenCollider collider, WarrenShape shape, WarrenVec3 position,
                                  const WarrenFilter* filter, uint32_t* triangles,
                                  size_t capacity) {
  return toC(findTriangles(fromC(collider), fromC(shape), fromC(position), {triangles, capacity},
                           fromC(filter)));
}

bool warrenClosestPoint(WarrenCollider collider, WarrenVec3 point, float maxDistance,
                        const WarrenFilter* filter, WarrenNearestPoint* nearest) {
  return deliver(closestPoint(fromC(collider), fromC(point), maxDistance, fromC(filter)), nearest);
}

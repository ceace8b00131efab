#include <vector>

#include "runtime/c/convert.hpp"

using namespace warren;

struct WarrenMover {
  std::vector<Collider> colliders;
  Mover mover;  // views the colliders
};

WarrenCharacter warrenDefaultCharacter() {
  const Character usual;
  return {usual.radius, usual.halfSegment, usual.stepHeight, usual.slopeLimitDegrees, usual.skin};
}

WarrenMover* warrenCreateMover(const WarrenCollider* colliders, size_t count,
                               WarrenCharacter character, const WarrenFilter* filter) {
  std::vector<Collider> copies;
  copies.reserve(count);
  for (WarrenCollider collider : std::span(colliders, count)) copies.push_back(fromC(collider));
  const Mover mover(copies,
                    {character.radius, character.halfSegment, character.stepHeight,
                     character.slopeLimitDegrees, character.skin},
                    fromC(filter));
  return new WarrenMover{std::move(copies), mover};
}

void warrenDestroyMover(WarrenMover* mover) { delete mover; }

void warrenSetCollider(WarrenMover* mover, size_t index, WarrenCollider collider) {
  if (index < mover->colliders.size()) mover->colliders[index] = fromC(collider);
}

void warrenSetBodies(WarrenMover* mover, const WarrenBody* bodies, size_t count, uint32_t self) {
  mover->mover = mover->mover.among({viewAs<Body>(std::span(bodies, count)), count}, self);
}

WarrenMove warrenMove(const WarrenMover* mover, WarrenVec3 position, WarrenVec3 motion) {
  return toC(mover->mover.move(fromC(position), fromC(motion)));
}

WarrenMove warrenCarry(const WarrenMover* mover, WarrenVec3 position, uint32_t index,
                       const float from[16], const float to[16]) {
  return toC(mover->mover.carry(fromC(position), index, fromC(from), fromC(to)));
}

WarrenMove warrenCarryByPart(const WarrenMover* mover, WarrenVec3 position, uint32_t part,
                             const float from[16], const float to[16]) {
  return toC(mover->mover.carryByPart(fromC(position), part, fromC(from), fromC(to)));
}

WarrenMove warrenSlide(const WarrenMover* mover, WarrenVec3 position, WarrenVec3 motion) {
  return toC(mover->mover.slide(fromC(position), fromC(motion)));
}

bool warrenStepUp(const WarrenMover* mover, WarrenVec3 position, WarrenVec3 motion,
                  const WarrenGround* ground, WarrenMove* move) {
  const WarrenSurfacePoint& at = ground->surface;
  const Ground start{
      {fromC(at.point), fromC(at.normal), at.triangle, at.object, at.material, at.part},
      ground->collider,
      ground->clearance,
      ground->body};
  return deliver(mover->mover.stepUp(fromC(position), fromC(motion), start), move);
}

bool warrenStickToGround(const WarrenMover* mover, WarrenVec3 position, WarrenMove* move) {
  return deliver(mover->mover.stickToGround(fromC(position)), move);
}

bool warrenFindGround(const WarrenMover* mover, WarrenVec3 position, float reach,
                      WarrenGround* ground) {
  return deliver(mover->mover.findGround(fromC(position), reach), ground);
}

bool warrenLeaveOverlap(const WarrenMover* mover, WarrenVec3 position, WarrenVec3* freed) {
  return deliver(mover->mover.leaveOverlap(fromC(position)), freed);
}

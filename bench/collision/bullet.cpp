// Bullet's static mesh with its quantised tree, asked directly, with no world or broad phase.
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletCollisionCommon.h>

#include "bench/collision/contender.hpp"

namespace warren::bench {
namespace {

btVector3 toBullet(Vec3 v) { return {v.x, v.y, v.z}; }
btTransform placedAt(Vec3 v) { return btTransform(btMatrix3x3::getIdentity(), toBullet(v)); }

struct NearestHit : btTriangleRaycastCallback {
  using btTriangleRaycastCallback::btTriangleRaycastCallback;
  btScalar reportHit(const btVector3& /*normal*/, btScalar t, int /*part*/,
                     int /*triangle*/) override {
    return answer = t;
  }
  float answer = kMiss;
};

class Bullet final : public Contender {
 public:
  explicit Bullet(const Soup& soup) {
    name = "bullet";
    btIndexedMesh part;
    part.m_numTriangles = int(soup.triangles.size());
    part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(soup.triangles.data());
    part.m_triangleIndexStride = sizeof soup.triangles[0];
    part.m_numVertices = int(soup.vertices.size());
    part.m_vertexBase = reinterpret_cast<const unsigned char*>(soup.vertices.data());
    part.m_vertexStride = sizeof soup.vertices[0];
    triangles_.addIndexedMesh(part);

    btBvhTriangleMeshShape built(&triangles_, true);
    const unsigned size = built.getOptimizedBvh()->calculateSerializeBufferSize();
    stored_.resize(int(size));
    built.getOptimizedBvh()->serializeInPlace(&stored_[0], size, false);
    triangles_.setPremadeAabb(built.getLocalAabbMin(), built.getLocalAabbMax());
    loadSeconds = secondsFor([&] {
      mesh_ = std::make_unique<btBvhTriangleMeshShape>(&triangles_, true, false);
      mesh_->setOptimizedBvh(btOptimizedBvh::deSerializeInPlace(&stored_[0], size, false));
    });
    object_.setCollisionShape(mesh_.get());
    bytes = size + std::span(soup.vertices).size_bytes() + std::span(soup.triangles).size_bytes();
  }

  bool answer(Query query, std::span<const Segment> segments,
              std::span<float> answers) const override {
    auto sweepEach = [&](const btConvexShape& shape) {
      return answerEach(segments, answers, [&](const Segment& s) { return sweep(shape, s); });
    };
    switch (query) {
      case Query::Ray:
        return answerEach(segments, answers, [&](const Segment& s) { return castRay(s); });
      case Query::LineOfSight:  // its tree has no way to stop at the first hit
        return answerEach(segments, answers,
                          [&](const Segment& s) { return castRay(s) == kMiss ? kMiss : 0; });
      case Query::Sphere:
        return sweepEach(btSphereShape(kSphereRadius));
      case Query::Capsule:
        return sweepEach(btCapsuleShape(kCapsuleRadius, 2 * kCapsuleHalfSegment));
      case Query::Box: {
        btBoxShape box(toBullet(kBoxHalf));
        box.setMargin(0);
        return sweepEach(box);
      }
    }
    return false;
  }

 private:
  float castRay(const Segment& segment) const {
    NearestHit hit(toBullet(segment.from), toBullet(segment.to));
    mesh_->performRaycast(&hit, hit.m_from, hit.m_to);
    return hit.answer;
  }

  float sweep(const btConvexShape& shape, const Segment& segment) const {
    btCollisionWorld::ClosestConvexResultCallback hit(toBullet(segment.from), toBullet(segment.to));
    btCollisionWorld::objectQuerySingle(&shape, placedAt(segment.from), placedAt(segment.to),
                                        &object_, mesh_.get(), btTransform::getIdentity(), hit, 0);
    return hit.hasHit() ? hit.m_closestHitFraction : kMiss;
  }

  btTriangleIndexVertexArray triangles_;
  btAlignedObjectArray<char> stored_;
  std::unique_ptr<btBvhTriangleMeshShape> mesh_;
  mutable btCollisionObject object_;
};

}  // namespace

std::unique_ptr<Contender> makeBullet(const Soup& soup) { return std::make_unique<Bullet>(soup); }

}  // namespace warren::bench

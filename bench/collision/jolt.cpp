// Jolt's mesh shape, built for run-time speed and asked directly, with no body or broad phase.
#include <Jolt/Jolt.h>
// Jolt.h must come first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/StreamWrapper.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/RegisterTypes.h>

#include <sstream>
#include <stdexcept>

#include "bench/collision/contender.hpp"

namespace warren::bench {
namespace {

JPH::Vec3 toJolt(Vec3 v) { return {v.x, v.y, v.z}; }
JPH::RayCast toRay(const Segment& s) { return {toJolt(s.from), toJolt(s.to - s.from)}; }

JPH::Ref<JPH::Shape> buildMesh(const Soup& soup) {
  JPH::VertexList vertices;
  JPH::IndexedTriangleList triangles;
  for (const auto [x, y, z] : soup.vertices) vertices.emplace_back(x, y, z);
  for (const auto [a, b, c] : soup.triangles) triangles.emplace_back(a, b, c, 0);
  JPH::MeshShapeSettings settings(std::move(vertices), std::move(triangles));
  settings.mBuildQuality = JPH::MeshShapeSettings::EBuildQuality::FavorRuntimePerformance;
  const JPH::Shape::ShapeResult built = settings.Create();
  if (built.HasError()) throw std::runtime_error(built.GetError().c_str());
  return built.Get();
}

class Jolt final : public Contender {
 public:
  explicit Jolt(const Soup& soup) {
    name = "jolt";
    std::stringstream stored;
    JPH::StreamOutWrapper out(stored);
    JPH::StreamInWrapper in(stored);
    buildMesh(soup)->SaveBinaryState(out);
    loadSeconds = secondsFor([&] { mesh_ = JPH::Shape::sRestoreFromBinaryState(in).Get(); });
    bytes = mesh_->GetStats().mSizeBytes;

    raySettings_.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
    sweepSettings_.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
    sweepSettings_.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    sweepSettings_.mUseShrunkenShapeAndConvexRadius = true;
  }

  bool answer(Query query, std::span<const Segment> segments,
              std::span<float> answers) const override {
    auto sweepEach = [&](const JPH::Shape& shape) {
      return answerEach(segments, answers, [&](const Segment& s) { return sweep(shape, s); });
    };
    switch (query) {
      case Query::Ray:
        return answerEach(segments, answers, [&](const Segment& segment) {
          JPH::RayCastResult hit;
          return mesh_->CastRay(toRay(segment), {}, hit) ? hit.mFraction : kMiss;
        });
      case Query::LineOfSight:
        return answerEach(segments, answers, [&](const Segment& segment) {
          JPH::AnyHitCollisionCollector<JPH::CastRayCollector> any;
          mesh_->CastRay(toRay(segment), raySettings_, {}, any);
          return any.HadHit() ? 0 : kMiss;
        });
      case Query::Sphere:
        return sweepEach(JPH::SphereShape(kSphereRadius));
      case Query::Capsule:
        return sweepEach(JPH::CapsuleShape(kCapsuleHalfSegment, kCapsuleRadius));
      case Query::Box:
        return sweepEach(JPH::BoxShape(toJolt(kBoxHalf), 0));
    }
    return false;
  }

 private:
  float sweep(const JPH::Shape& shape, const Segment& segment) const {
    const JPH::ShapeCast cast(&shape, JPH::Vec3::sOne(),
                              JPH::Mat44::sTranslation(toJolt(segment.from)),
                              toJolt(segment.to - segment.from));
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
    JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(
        cast, sweepSettings_, mesh_, JPH::Vec3::sOne(), {}, JPH::Mat44::sIdentity(), {}, {}, first);
    return first.HadHit() ? first.mHit.mFraction : kMiss;
  }

  JPH::Ref<JPH::Shape> mesh_;
  JPH::RayCastSettings raySettings_;
  JPH::ShapeCastSettings sweepSettings_;
};

}  // namespace

std::unique_ptr<Contender> makeJolt(const Soup& soup) {
  JPH::RegisterDefaultAllocator();
  static JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();
  return std::make_unique<Jolt>(soup);
}

}  // namespace warren::bench

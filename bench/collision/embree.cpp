// Embree with its default scene flags, which are its fastest, and its best tree.
#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <atomic>
#include <cstring>
#include <string>

#include "bench/collision/contender.hpp"

namespace warren::bench {
namespace {

RTCRay toRay(const Segment& segment) {
  const auto [x, y, z] = segment.from;
  const Vec3 motion = segment.to - segment.from;
  return {x, y, z, 0, motion.x, motion.y, motion.z, 0, 1, ~0U, 0, 0};
}

class Embree final : public Contender {
 public:
  Embree(const Soup& soup, const std::string& settings) : device_(rtcNewDevice(settings.c_str())) {
    name = "embree";
    rtcSetDeviceMemoryMonitorFunction(
        device_,
        [](void* total, ssize_t change, bool) {
          *static_cast<std::atomic<ssize_t>*>(total) += change;
          return true;
        },
        &allocated_);
    scene_ = rtcNewScene(device_);
    rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry mesh = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    fill(mesh, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, soup.vertices);
    fill(mesh, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, soup.triangles);
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(scene_, mesh);
    rtcReleaseGeometry(mesh);
    // Its tree holds copies of the corners, so the buffers above do not count.
    allocated_ = 0;
    loadSeconds = secondsFor([&] { rtcCommitScene(scene_); });
    bytes = size_t(allocated_);
  }

  Embree(const Embree&) = delete;
  Embree& operator=(const Embree&) = delete;

  ~Embree() override {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
  }

  bool answer(Query query, std::span<const Segment> segments,
              std::span<float> answers) const override {
#if RTC_VERSION_MAJOR >= 4
    auto intersect = [&](RTCRayHit& ray) { rtcIntersect1(scene_, &ray); };
    auto occlude = [&](RTCRay& ray) { rtcOccluded1(scene_, &ray); };
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    auto intersect = [&](RTCRayHit& ray) { rtcIntersect1(scene_, &context, &ray); };
    auto occlude = [&](RTCRay& ray) { rtcOccluded1(scene_, &context, &ray); };
#endif
    if (query == Query::LineOfSight)
      return answerEach(segments, answers, [&](const Segment& segment) {
        RTCRay ray = toRay(segment);
        occlude(ray);
        return ray.tfar < 0 ? 0 : kMiss;
      });
    return query == Query::Ray && answerEach(segments, answers, [&](const Segment& segment) {
             RTCRayHit ray;
             ray.ray = toRay(segment);
             ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
             intersect(ray);
             return ray.hit.geomID == RTC_INVALID_GEOMETRY_ID ? kMiss : ray.ray.tfar;
           });
  }

 private:
  template <class Item>
  static void fill(RTCGeometry mesh, RTCBufferType type, RTCFormat format,
                   const std::vector<Item>& items) {
    std::memcpy(rtcSetNewGeometryBuffer(mesh, type, 0, format, sizeof(Item), items.size()),
                items.data(), items.size() * sizeof(Item));
  }

  std::atomic<ssize_t> allocated_ = 0;
  RTCDevice device_;
  RTCScene scene_;
};

}  // namespace

std::unique_ptr<Contender> makeEmbree(const Soup& soup, std::string_view kernels) {
  return std::make_unique<Embree>(soup, kernels == "avx2" ? "threads=1,isa=avx2" : "threads=1");
}

}  // namespace warren::bench

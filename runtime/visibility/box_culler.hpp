// Testing boxes against a window: one box against four planes at a time, or four clusters against
// one plane at a time.
#pragma once

#include "formats/records.hpp"
#include "runtime/visibility/occlusion.hpp"

namespace warren {

/// How the clusters of a group are tested.
struct ClusterTest {
  bool cullsBacks;    // a cluster whose triangles all face away does not show
  bool needsOnlyOne;  // the test may stop at the first that shows
};

class BoxCuller {
 public:
  /// The window is at first the whole screen.
  BoxCuller(const ViewVolume& volume, const Screen& screen);

  /// From now on it culls by a window, and by the antiportals if those are drawn. It keeps a
  /// pointer to `occlusion`.
  void narrowTo(const Window& window, const Screen& screen, const Occlusion& occlusion) {
    planes_[0] = screen.planesOf(window);
    window_ = window;
    occlusion_ = occlusion.ifDrawn();
  }

  bool mayShow(const Bounds& box) const { return planesAcross(box).has_value(); }

  /// Whether a ray of the window may meet a box, however near or far that is.
  bool isInLineWith(const Bounds& box) const {
    const auto [height, reach] = measure(planes_[0], box.centre() - eye_, halfSizeOf(box));
    return !anyAbove(0, height + reach);
  }

  /// The planes that may cut a box, as bits, or nothing if the box is wholly outside.
  std::optional<uint32_t> planesAcross(const Bounds& box) const {
    const Vec3 centre = box.centre() - eye_;
    const Vec3 half = halfSizeOf(box);
    uint32_t across = 0;
    for (size_t index = 0; index < count_; ++index) {
      const auto [height, reach] = measure(planes_[index], centre, half);
      if (anyAbove(0, height + reach)) return {};
      across |= lanesAbove(reach, height) << 4 * index;
    }
    if (range_ < Bounds::kFar && !isInRange(centre, half)) return {};
    if (occlusion_ != nullptr && occlusion_->hides(box, window_)) return {};
    return across;
  }

  /// The clusters among `wanted` that may show, as bits. `across` is planesAcross() of the group's
  /// box: no other plane can cull a cluster within that.
  uint32_t visibleClusters(const format::Group& group, const format::ClusterQuad* quads,
                           uint32_t wanted, uint32_t across, ClusterTest test) const;

 private:
  /// Returns the heights of a box's centre over four planes, and how far the box reaches from that.
  static std::pair<Float4, Float4> measure(const FourPlanes& planes, Vec3 centre, Vec3 half) {
    const auto& [x, y, z, offset] = planes;
    return {x * centre.x + y * centre.y + z * centre.z + offset,
            abs(x) * half.x + abs(y) * half.y + abs(z) * half.z};
  }
  Vec3 halfSizeOf(const Bounds& box) const {
    return box.size() / 2 + Vec3{precision_, precision_, precision_};
  }

  bool isInRange(Vec3 centre, Vec3 half) const;
  uint32_t occludedLanes(const Bounds& groupBox, const format::ClusterQuad& quad,
                         uint32_t lanes) const;

  /// The window's four sides, and then the view's other planes. The first `count_` are in use.
  std::array<FourPlanes, 4> planes_;
  size_t count_ = 1;
  Window window_;
  const Occlusion* occlusion_ = nullptr;
  Vec3 eye_, direction_;
  float range_, precision_;
  bool isParallel_;
};

}  // namespace warren

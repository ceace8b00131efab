// Testing boxes against a window: one box against four planes at a time, or four clusters against
// one plane at a time.
#pragma once

#include "formats/records.hpp"
#include "runtime/visibility/screen.hpp"

namespace warren {

class BoxCuller {
 public:
  /// It starts with the whole screen for its window.
  BoxCuller(const ViewVolume& volume, const Screen& screen, bool cullsBacks);

  void setWindow(const FourPlanes& window);

  /// Nothing if the box is outside, and otherwise a bit for each plane that may cut it.
  std::optional<uint32_t> planesAcross(const Bounds& box) const {
    const Vec3 centre = box.centre() - eye_;
    const Vec3 half = box.size() / 2 + Vec3{precision_, precision_, precision_};
    uint32_t across = 0;
    for (size_t index = 0; index < count_; ++index) {
      const auto& [x, y, z, offset] = planes_[index];
      const Float4 height = x * centre.x + y * centre.y + z * centre.z + offset;
      const Float4 reach = abs(x) * half.x + abs(y) * half.y + abs(z) * half.z;
      if (anyAbove(0, height + reach)) return {};
      across |= lanesAbove(reach, height) << 4 * index;
    }
    if (range_ < Bounds::kFar && !isInRange(centre, half)) return {};
    return across;
  }

  /// Those of a group's `wanted` clusters that may show, as bits. `across` is from its own box.
  /// With `needsOnlyOne`, it may stop at the first.
  uint32_t visibleClusters(const format::Group& group, const format::ClusterQuad* quads,
                           uint32_t wanted, uint32_t across, bool needsOnlyOne) const;

 private:
  bool isInRange(Vec3 centre, Vec3 half) const;

  /// The window's, and then the view's other planes.
  std::array<FourPlanes, 4> planes_;
  size_t count_ = 1;
  Vec3 eye_, direction_;
  float range_, precision_;
  bool isParallel_, cullsBacks_;
};

}  // namespace warren

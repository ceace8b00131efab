#include "runtime/visibility/depth_buffer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "warren/geometry/vector.hpp"

namespace warren {
namespace {

/// The buffer is at most this many times as wide as it is high, and the reverse.
constexpr float kMostAspect = 4;

/// What is not a number, as in a damaged file, becomes `least`.
float clamped(float value, float least, float most) {
  return std::min(most, std::max(least, value));
}

}  // namespace

DepthBuffer::DepthBuffer(uint32_t pixels) : pixels_(pixels) {
  const auto mostStrips = size_t(std::sqrt(float(pixels) * kMostAspect)) / kLanes;
  nearness_.resize(pixels / kLanes + mostStrips, 0);
  steps_ = nearness_;
}

void DepthBuffer::clear(float aspect) {
  const float shape = clamped(aspect, 1 / kMostAspect, kMostAspect);
  strips_ = uint32_t(std::sqrt(float(pixels_) * shape)) / kLanes;
  rows_ = pixels_ / (kLanes * strips_);
  ends_ = Float4(width(), width(), height(), height());
  std::ranges::fill(nearness_, Float4(0));
  // Rounding that overflows could leave steps behind, which must not spoil a later view.
  std::ranges::fill(steps_, Float4(0));
}

/// A side that is not a number becomes 0, since max() then gives its second operand.
DepthBuffer::Pixels DepthBuffer::pixelsTouching(const Window& rectangle) const {
  const Float4 places =
      min(max(rectangle.sides * Float4(1, -1, 1, -1) + Float4(0, 1, 0, 1), 0), ends_);
  auto indexAt = [](Float4 place) { return uint32_t(int32_t(place.first())); };
  return {indexAt(places), indexAt(places.pick<1>()), indexAt(places.pick<2>()),
          indexAt(places.pick<3>())};
}

// The winding number at a point is that on the centre line of its column, plus the edges that are
// crossed on the way aside from there. The steps take in every such crossing that leads outward.
void DepthBuffer::addEdge(BufferPoint from, BufferPoint to, float margin) {
  const bool isInsideBelow = from.x < to.x;
  const bool isInsideLeft = from.y < to.y;
  const BufferPoint left = isInsideBelow ? from : to;
  const BufferPoint right = isInsideBelow ? to : from;
  const Window bounds{
      min(Float4(from.x, -from.x, from.y, -from.y), Float4(to.x, -to.x, to.y, -to.y)) - margin};
  outlined_ = outlined_.joinedWith(bounds);
  const Pixels touched = pixelsTouching(bounds);

  static constexpr std::array<std::array<float, kLanes>, kLanes> kUnits = {
      {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
  constexpr float kLeastWidth = 1e-4F;
  const float slope = (right.y - left.y) / std::max(right.x - left.x, kLeastWidth);
  const float reach = std::abs(slope) * (0.5F + margin) + margin;
  const auto firstRow = float(touched.firstRow);
  const auto endRow = float(touched.endRow);
  auto step = [&](uint32_t column, float y, float change) {
    Float4& steps =
        steps_[startOfStrip(column / kLanes) + uint32_t(int32_t(clamped(y, firstRow, endRow)))];
    steps = steps + lanesOf(kUnits[column % kLanes]) * change;
  };
  for (uint32_t column = touched.firstColumn; column < touched.endColumn; ++column) {
    const float centre = float(column) + 0.5F;
    const float y = left.y + slope * (centre - left.x);
    const bool crosses = left.x <= centre && centre < right.x;
    if (!crosses && isInsideLeft != (centre < left.x)) continue;
    if (!crosses || !isInsideBelow) step(column, y - reach, -1);
    if (!crosses || isInsideBelow) step(column, y + reach + 1, 1);
  }
}

void DepthBuffer::fill(const NearnessPlane& plane, float leastNearness) {
  const Pixels area = pixelsTouching(std::exchange(outlined_, {}));
  // Nearness is taken a little beyond the pixel's furthest corner, which allows for rounding.
  constexpr float kToCorner = 0.51F;
  const float fall = kToCorner * (std::abs(plane.perX) + std::abs(plane.perY));
  const Float4 alongQuad = Float4(0, 1, 2, 3) * plane.perX - fall;
  for (uint32_t strip = area.firstColumn / kLanes; strip * kLanes < area.endColumn; ++strip) {
    const Float4 inFirstRow = alongQuad + plane.at({float(strip * kLanes) + 0.5F, 0.5F});
    Float4* steps = &steps_[startOfStrip(strip)];
    Float4* drawn = &nearness_[startOfStrip(strip)];
    Float4 winding = 0;
    Float4 rowNumber = float(area.firstRow);
    for (uint32_t row = area.firstRow; row < area.endRow; ++row) {
      winding = winding + std::exchange(steps[row], Float4(0));
      const Float4 nearness = max(inFirstRow + rowNumber * plane.perY, leastNearness);
      drawn[row] = max(whereAbove(winding, 0, nearness), drawn[row]);
      rowNumber = rowNumber + 1;
    }
    steps[area.endRow] = 0;
  }
}

bool DepthBuffer::hides(const Window& rectangle, float nearness) const {
  const Pixels area = pixelsTouching(rectangle);
  const Float4 tested = std::max(nearness, 0.0F);
  for (uint32_t strip = area.firstColumn / kLanes; strip * kLanes < area.endColumn; ++strip) {
    const Float4 columns = Float4(0, 1, 2, 3) + float(strip * kLanes);
    // The lanes that lie beside the rectangle get a nearness that everything hides.
    const Float4 inLanes = tested - whereAbove(float(area.firstColumn), columns, Bounds::kFar) -
                           whereAbove(columns + 1, float(area.endColumn), Bounds::kFar);
    const Float4* drawn = &nearness_[startOfStrip(strip)];
    for (uint32_t row = area.firstRow; row < area.endRow; ++row)
      if (anyAtMost(drawn[row], inLanes)) return false;
  }
  return true;
}

}  // namespace warren

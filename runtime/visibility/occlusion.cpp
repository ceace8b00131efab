#include "runtime/visibility/occlusion.hpp"

#include "runtime/visibility/box_culler.hpp"

namespace warren {
namespace {

/// More pixels hide little more, since boxes are tested and not triangles.
constexpr uint32_t kBufferPixels = 128 * 72;
/// An antiportal that would cover fewer pixels than this is not worth drawing.
constexpr float kLeastPixels = 56;
/// A view looks at no more nodes of the antiportals' tree than this, which bounds its time.
constexpr uint32_t kMostNodes = 4096;
/// Clipping to one side of the buffer makes a loop at most half as long again.
constexpr size_t kMostClippedCorners = 6 * size_t{format::Antiportal::kMostCorners};

/// Keeps the part of a loop where `heightOf(corner)` is not below zero. The loop need not be
/// convex: its winding numbers stay as they were (Sutherland and Hodgman, 1974).
template <class Height>
void clipLoop(const std::vector<Float4>& loop, const Height& heightOf, std::vector<Float4>& kept) {
  kept.clear();
  for (size_t index = 0; index < loop.size(); ++index) {
    const Float4 from = loop[index == 0 ? loop.size() - 1 : index - 1];
    const Float4 to = loop[index];
    const float start = heightOf(from);
    const float end = heightOf(to);
    if ((start >= 0) != (end >= 0)) kept.push_back((from * end - to * start) / (end - start));
    if (end >= 0) kept.push_back(to);
  }
}

}  // namespace

Occlusion::Occlusion(const LevelData& level)
    : level_(level), buffer_(level.antiportals.empty() ? 0 : kBufferPixels) {
  if (level.antiportals.empty()) return;
  pending_.reserve(kMostNodes + 1);
  loop_.reserve(kMostClippedCorners);
  clippedLoop_.reserve(kMostClippedCorners);
}

void Occlusion::draw(const Screen& screen, RenderPass pass) {
  if (isDrawn_ || level_.antiportals.empty() || !screen.isFlat()) return;
  isDrawn_ = true;
  pass_ = pass;
  buffer_.clear(screen.whole().width() / screen.whole().height());
  projection_ = Projection(volume_, screen, buffer_, toBounds(level_.info[0].domain));

  const BoxCuller culler(volume_, screen);
  const auto nodes = level_.antiportalBoxes;
  const Window whole = projection_.of(screen.whole());
  auto isWorthDrawing = [&](const BoxPicture& picture) {
    const Window shown = picture.rectangle.overlapWith(whole);
    return !shown.empty() && shown.area() >= kLeastPixels &&
           !buffer_.hides(shown, picture.mostNearness);
  };
  pending_.assign(1, 0);
  for (uint32_t count = 0; count < kMostNodes && !pending_.empty(); ++count) {
    const uint32_t index = pending_.back();
    pending_.pop_back();
    const Bounds box = toBounds(nodes[index].bounds);
    if (!culler.mayShow(box)) continue;
    const std::optional<BoxPicture> picture = projection_.of(box);
    if (picture && !isWorthDrawing(*picture)) continue;
    if (nodes[index].item != kNone) {
      drawAntiportal(level_.antiportals[nodes[index].item], box,
                     picture ? picture->leastNearness : 0);
      continue;
    }
    const uint32_t first = index + 1;
    const uint32_t second = first + 1 + nodes[first].descendants;
    const bool isFirstNearer =
        distanceTo(toBounds(nodes[first].bounds)) < distanceTo(toBounds(nodes[second].bounds));
    pending_.push_back(isFirstNearer ? second : first);
    pending_.push_back(isFirstNearer ? first : second);
  }
}

/// Returns how far a box is from the eye, or how far along parallel rays it begins.
float Occlusion::distanceTo(const Bounds& box) const {
  const Vec3 centre = box.centre() - volume_.eye;
  const Vec3 half = box.size() / 2;
  if (volume_.isParallel())
    return dot(centre, volume_.direction) - dot(half, absolute(volume_.direction));
  const auto [x, y, z] = absolute(centre) - half;
  return length(Vec3{std::max(x, 0.0F), std::max(y, 0.0F), std::max(z, 0.0F)});
}

void Occlusion::drawAntiportal(const format::Antiportal& antiportal, const Bounds& box,
                               float leastNearness) {
  const float distance = distanceTo(box);
  const float rounding = volume_.precision() + 1e-6F * (std::abs(distance) + length(box.size()));
  const float error = antiportal.slack + rounding;
  const std::optional<Slab> slab = slabOf(antiportal, error);
  if (!slab) return;
  const float nearest = std::max(distance - error, slab->overNear);
  const float facing =
      volume_.isParallel() ? -dot(slab->normal, volume_.direction) : slab->overNear / nearest;
  const float scale = projection_.pixelsInMetre(nearest);
  if (!(antiportal.area * facing * scale * scale >= kLeastPixels) || !liesWithinView(*slab, box))
    return;

  constexpr float kLeastMargin = 0.01F;  // in pixels
  const float margin = kLeastMargin + error * projection_.mostPixelsInMetre(nearest);
  // Each loop ends where it comes back to its first corner.
  auto corners = asPoints(format::slice(level_.antiportalCorners, antiportal.corners));
  while (!corners.empty()) {
    const auto count =
        size_t(std::find(corners.begin() + 1, corners.end(), corners[0]) - corners.begin());
    // The corners of a front go clockwise on the buffer, where a loop must go the other way.
    addLoop(corners.first(count), !slab->isFromBehind, margin);
    corners = corners.subspan(std::min(count + 1, corners.size()));
  }
  buffer_.fill(projection_.of(slab->normal, slab->overFar), leastNearness);
}

/// Returns nothing if the antiportal does not hide from the view's side, or if the eye is in its
/// slab.
std::optional<Occlusion::Slab> Occlusion::slabOf(const format::Antiportal& antiportal,
                                                 float error) const {
  using format::Antiportal;
  const bool isShadow = pass_ == RenderPass::Shadow;
  if (isShadow && (antiportal.flags & Antiportal::kUndrawn) != 0) return {};
  const Vec3 normal = toVec3(antiportal.normal);
  const float height =
      dot(normal, volume_.eye - toVec3(level_.antiportalCorners[antiportal.corners.first]));
  const float overTop = height - antiportal.high - error;
  const float overBottom = height - antiportal.low + error;
  const float slope = dot(normal, volume_.direction);
  if (volume_.isParallel() ? slope < 0 : overTop > 0)
    return Slab{normal, overTop, overBottom, false};
  const bool backsHide = isShadow || (antiportal.flags & Antiportal::kTwoSided) != 0;
  if (backsHide && (volume_.isParallel() ? slope > 0 : overBottom < 0))
    return Slab{-normal, -overBottom, -overTop, true};
  return {};
}

/// What a near plane cuts away hides nothing. So each ray must have passed that plane when it
/// reaches the antiportal's box, or else when it reaches its slab.
bool Occlusion::liesWithinView(const Slab& slab, const Bounds& box) const {
  return std::ranges::all_of(volume_.planes(), [&](const Plane& plane) {
    if (!volume_.entersThrough(plane)) return true;
    const float reach = dot(absolute(plane.normal), box.size() / 2);
    if (plane.distanceTo(box.centre()) > reach + volume_.precision()) return true;
    const NearnessPlane entrance =
        projection_.of(plane.normal, plane.distanceTo(volume_.eye) - volume_.precision());
    const NearnessPlane face = projection_.of(slab.normal, slab.overNear);
    const float width = buffer_.width();
    const float height = buffer_.height();
    return std::ranges::all_of(
        std::array<BufferPoint, 4>{{{0, 0}, {width, 0}, {0, height}, {width, height}}},
        [&](BufferPoint corner) { return face.at(corner) < entrance.at(corner); });
  });
}

/// Clipping to the buffer's sides also takes off what lies behind the eye. The sides are moved out,
/// so that the edges which they leave touch no pixel.
void Occlusion::addLoop(std::span<const Vec3> corners, bool isReversed, float margin) {
  const float border = margin + 0.5F;
  const Float4 sides(border, buffer_.width() + border, border, buffer_.height() + border);
  auto heightsOf = [&](Float4 corner) {
    return corner.pick<0, 0, 1, 1>() * Float4(1, -1, 1, -1) + sides * corner.pick<3>();
  };
  loop_.clear();
  uint32_t crossedSides = 0;
  for (const Vec3 corner : corners) {
    loop_.push_back(projection_.of(corner));
    crossedSides |= lanesAbove(0, heightsOf(loop_.back()));
  }
  for (size_t side = 0; side < 4; ++side) {
    if ((crossedSides >> side & 1) == 0) continue;
    clipLoop(
        loop_, [&](Float4 corner) { return arrayOf(heightsOf(corner))[side]; }, clippedLoop_);
    loop_.swap(clippedLoop_);
  }
  if (loop_.empty()) return;

  auto placeOf = [](Float4 corner) {
    const Float4 place = corner / corner.pick<3>();
    return BufferPoint{place.first(), place.pick<1>().first()};
  };
  BufferPoint from = placeOf(loop_.back());
  for (const Float4 corner : loop_) {
    const BufferPoint to = placeOf(corner);
    buffer_.addEdge(isReversed ? to : from, isReversed ? from : to, margin);
    from = to;
  }
}

}  // namespace warren

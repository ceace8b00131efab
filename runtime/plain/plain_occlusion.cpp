#include "runtime/plain/plain_occlusion.hpp"

namespace warren::plain {
namespace {

/// It is positive on the side of an edge that a loop winds round.
double sideOfEdge(BufferPoint from, BufferPoint to, BufferPoint point) {
  return double{to.x - from.x} * (point.y - from.y) - double{to.y - from.y} * (point.x - from.x);
}

/// An edge misses a square only if one of the square's sides, or the edge's own line, parts them.
bool touchesSquare(BufferPoint from, BufferPoint to, BufferPoint centre, float half) {
  const double reach = half * (std::abs(to.x - from.x) + std::abs(to.y - from.y));
  return std::min(from.x, to.x) <= centre.x + half && std::max(from.x, to.x) >= centre.x - half &&
         std::min(from.y, to.y) <= centre.y + half && std::max(from.y, to.y) >= centre.y - half &&
         std::abs(sideOfEdge(from, to, centre)) <= reach;
}

}  // namespace

int windingRound(std::span<const BufferPoint> loop, BufferPoint point) {
  int winding = 0;
  BufferPoint from = loop.back();
  for (const BufferPoint to : loop) {
    if (from.y <= point.y && to.y > point.y && sideOfEdge(from, to, point) > 0) ++winding;
    if (from.y > point.y && to.y <= point.y && sideOfEdge(from, to, point) < 0) --winding;
    from = to;
  }
  return winding;
}

bool coversPixel(std::span<const BufferPoint> loop, BufferPoint centre, float margin) {
  BufferPoint from = loop.back();
  for (const BufferPoint to : loop) {
    if (touchesSquare(from, to, centre, 0.5F + margin)) return false;
    from = to;
  }
  return windingRound(loop, centre) > 0;
}

}  // namespace warren::plain

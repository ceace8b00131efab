// Drawing an outline pixel by pixel: the specification of a DepthBuffer.
//
// The runtime does not call this. The tests hold the far quicker buffer against it.
#pragma once

#include <span>

#include "runtime/visibility/depth_buffer.hpp"

namespace warren::plain {

/// How many times a closed loop winds round a point.
int windingRound(std::span<const BufferPoint> loop, BufferPoint point);

/// Whether a loop winds round the centre of a pixel, and comes no nearer the pixel than `margin`.
/// It then winds round all of it, wherever within that margin the loop truly lies.
bool coversPixel(std::span<const BufferPoint> loop, BufferPoint centre, float margin);

}  // namespace warren::plain

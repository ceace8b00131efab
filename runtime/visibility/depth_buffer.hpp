// A small depth buffer into which outlines are drawn, and which errs only towards "may be seen".
//
// A pixel takes an outline's depth only if the outline winds round every point of it. A raster
// culler asks that of the pixel's centre alone, and so closes any slit that is narrower than a
// pixel. As in a font rasteriser, each edge leaves steps in the winding number of the columns that
// it crosses, and sums down the columns then fill the outline. Here each step is put at the end of
// the edge's span that leaves the less covered.
#pragma once

#include <vector>

#include "runtime/visibility/screen.hpp"

namespace warren {

/// A place on the buffer, in pixels. The pixel (0, 0) reaches from there to (1, 1).
struct BufferPoint {
  float x, y;
};

/// The nearness of a plane, as a function of the place on the buffer. Nearness falls with depth,
/// and is 0 where nothing is drawn.
struct NearnessPlane {
  float at(BufferPoint point) const { return perX * point.x + perY * point.y + atOrigin; }

  float perX, perY, atOrigin;
};

class DepthBuffer {
 public:
  /// It allocates room for about this many pixels.
  explicit DepthBuffer(uint32_t pixels);

  /// Empties the buffer, and gives it about this ratio of width to height.
  void clear(float aspect);
  float width() const { return float(kLanes * strips_); }
  float height() const { return float(rows_); }

  /// Adds an edge of an outline, which may truly lie up to `margin` pixels away. An outline winds
  /// round a point if it goes the way that leads from the X axis to the Y axis.
  void addEdge(BufferPoint from, BufferPoint to, float margin);
  /// Draws the outline whose edges were added. Each pixel takes the least that `plane` is within
  /// it, or `leastNearness` if that is more.
  void fill(const NearnessPlane& plane, float leastNearness);

  /// Whether something nearer has been drawn all over a rectangle, which is in pixels.
  bool hides(const Window& rectangle, float nearness) const;

 private:
  static constexpr uint32_t kLanes = 4;

  /// Runs of columns and of rows. Each ends before its second number.
  struct Pixels {
    uint32_t firstColumn, endColumn;
    uint32_t firstRow, endRow;
  };

  Pixels pixelsTouching(const Window& rectangle) const;
  /// Pixels are stored in strips, four wide, that run down the buffer.
  /// A strip has a spare row at its end, for the steps that lie below the buffer.
  size_t startOfStrip(uint32_t strip) const { return size_t{strip} * (rows_ + 1); }

  uint32_t pixels_;
  uint32_t strips_ = 0, rows_ = 0;
  Float4 ends_ = 0;  // the width twice, and the height twice
  std::vector<Float4> nearness_;
  std::vector<Float4> steps_;  // All are 0 between one outline and the next.
  Window outlined_;
};

}  // namespace warren

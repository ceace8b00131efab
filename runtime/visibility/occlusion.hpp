// Hiding what lies behind the level's large faces, where portals cannot.
//
// Of a chart of opaque faces, an antiportal keeps only the outline and a slab round it.
// That is enough. The fronts that a ray crosses in a chart, less the backs,
// are as many as the times that the outline's picture winds round the ray. So a ray that it winds
// round meets a front before it leaves the slab, whatever bumps and folds lie within the outline.
#pragma once

#include "runtime/level/level_data.hpp"
#include "runtime/visibility/projection.hpp"

namespace warren {

class Occlusion {
 public:
  explicit Occlusion(const LevelData& level);

  /// Takes a new volume, in which nothing is hidden yet.
  void aim(const ViewVolume& volume) {
    volume_ = volume;
    isDrawn_ = false;
  }
  /// Draws the antiportals that are large on the volume's screen, unless they are drawn already.
  void draw(const Screen& screen, RenderPass pass);
  const Occlusion* ifDrawn() const { return isDrawn_ ? this : nullptr; }

  /// Whether the antiportals hide all of a box that shows in a window. Call draw() first.
  bool hides(const Bounds& box, const Window& window) const {
    const std::optional<BoxPicture> picture = projection_.of(box);
    return picture && buffer_.hides(picture->rectangle.overlapWith(projection_.of(window)),
                                    picture->mostNearness);
  }

 private:
  /// The two planes of an antiportal's slab, as a view meets them. Their normal is towards it.
  struct Slab {
    Vec3 normal;
    float overNear, overFar;  // The eye is this high over the two planes.
    bool isFromBehind;
  };

  float distanceTo(const Bounds& box) const;
  void drawAntiportal(const format::Antiportal& antiportal, const Bounds& box, float leastNearness);
  std::optional<Slab> slabOf(const format::Antiportal& antiportal, float error) const;
  bool liesWithinView(const Slab& slab, const Bounds& box) const;
  void addLoop(std::span<const Vec3> corners, bool isReversed, float margin);

  const LevelData& level_;
  bool isDrawn_ = false;
  ViewVolume volume_;
  RenderPass pass_ = RenderPass::Camera;
  DepthBuffer buffer_;
  Projection projection_;
  std::vector<uint32_t> pending_;  // a stack of nodes
  std::vector<Float4> loop_, clippedLoop_;
};

}  // namespace warren

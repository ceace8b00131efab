#pragma once

#include "samples/viewer/game.hpp"
#include "samples/viewer/looks.hpp"
#include "samples/viewer/meshes.hpp"

namespace viewer {

/// Uploads the level once, and then draws the ranges that the game's VisibleSet lists.
class Renderer {
 public:
  Renderer(const warren::Level& level, Looks looks);

  void draw(const Game& game);

 private:
  /// Triangles that are drawn alike. It begins where the run before it ends.
  struct Run {
    uint32_t end = 0;
    warren::SurfaceKind kind = warren::SurfaceKind::Solid;
    bool twoSided = false;
    bool isDetail = false;
  };

  void uploadLevel(const warren::Level& level);
  void drawListed(const Game& game, bool seeThrough) const;
  void drawRanges(const Game& game, std::span<const warren::DrawRange> ranges,
                  bool seeThrough) const;
  void drawBox(const Game& game, const warren::Bounds& box, Colour colour);
  void drawPortals(const Game& game) const;
  void drawLeftOut(const Game& game) const;
  void drawFrustum(const Camera& camera);

  Shader shader_;
  Looks looks_;
  Mesh level_, scratch_;
  std::vector<Run> runs_;
  Pieces portals_;
  std::optional<Pieces> cellColours_;  // made when first asked for
};

}  // namespace viewer

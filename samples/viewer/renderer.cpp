#include "samples/viewer/renderer.hpp"

#include "samples/viewer/properties.hpp"

namespace viewer {
namespace {

using warren::SurfaceKind;

constexpr Colour kWhite = 0xffffffff;
constexpr Colour kSky = 0x9cc4e8ff;
constexpr Colour kGlass = 0x8fd4ff50;
constexpr Colour kDoor = 0x3fa873ff;
constexpr Colour kDetail = 0xf08a3cff;
constexpr Colour kStructure = 0xc9ced6ff;
constexpr Colour kBody = 0xd94f70ff;
constexpr Colour kLeftOut = 0xa9c0e448;
constexpr Colour kPortalFace = 0x58a6ff14;
constexpr Colour kPortalEdge = 0x2f7fe0e0;
constexpr Colour kFrustum = 0xffc933ff;

/// A level keeps only the names of its materials.
Colour materialColour(uint32_t material) {
  constexpr std::array<Colour, 9> kPalette = {0x9aa3b0ff, 0xc9826aff, 0xa8794fff,
                                              0x9db58cff, 0xeadfc8ff, 0xf7f7f4ff,
                                              0x3f8f9bff, 0xd6b56eff, 0xa795b8ff};
  return kPalette[material % kPalette.size()];
}

void cullBackFaces(bool culls) { culls ? glEnable(GL_CULL_FACE) : glDisable(GL_CULL_FACE); }

}  // namespace

Renderer::Renderer(const warren::Level& level, Looks looks)
    : looks_(std::move(looks)), portals_(Pieces::portals(level)) {
  uploadLevel(level);
  const warren::DrawMesh mesh = level.drawMesh();
  for (uint32_t place = 0; place < mesh.triangles.size(); ++place) {
    warren::Triangle next = level.triangle(mesh.triangles[place]);
    if (level.materialProperties(next.material).find("liquid")) next.kind = SurfaceKind::SeeThrough;
    if (next.kind == SurfaceKind::Door) {
      // A door that hides does so from both sides, even if its leaf is a single face.
      next.twoSided = true;
      if (next.part != warren::kNone && !level.part(next.part).hides)
        next.kind = SurfaceKind::SeeThrough;
    }
    if (runs_.empty() || runs_.back().kind != next.kind || runs_.back().twoSided != next.twoSided ||
        runs_.back().isDetail != next.isDetail)
      runs_.push_back({place, next.kind, next.twoSided, next.isDetail});
    ++runs_.back().end;
  }
}

void Renderer::uploadLevel(const warren::Level& level) {
  const warren::DrawMesh mesh = level.drawMesh();
  if (looks_.empty()) return level_.upload(mesh.vertices, {}, mesh.indices);
  // Faces that share a vertex do not share its texture coordinates.
  std::vector<Vec3> corners;
  for (const uint32_t index : mesh.indices) corners.push_back(mesh.vertices[index]);
  std::vector<warren::UV> coordinates;
  for (const uint32_t triangle : mesh.triangles)
    for (const auto [u, v] : {warren::UV{0, 0}, {1, 0}, {0, 1}})
      coordinates.push_back(level.textureCoordinates(triangle, u, v).value_or(warren::UV{}));
  level_.upload(corners);
  level_.uploadTextureCoordinates(coordinates);
}

void Renderer::draw(const Game& game) {
  if (game.switches.coloursCells && !cellColours_)
    cellColours_.emplace(Pieces::cellColours(game.level));
  glDepthMask(GL_TRUE);
  glClearColor(0.09F, 0.11F, 0.14F, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  const bool isOutside = !game.level.info().bounds.contains(game.camera().eye);
  shader_.use(game.camera(), game.reach(), game.reach() * (isOutside ? 1.0F : 0.3F));

  drawListed(game, false);
  if (game.switches.followsFromBehind) drawBox(game, game.player.bounds(game.level), kBody);
  glDepthMask(GL_FALSE);
  drawListed(game, true);
  if (game.switches.showsPortals) drawPortals(game);
  if (game.frozen) {
    drawLeftOut(game);
    drawFrustum(*game.frozen);
  }
}

void Renderer::drawListed(const Game& game, bool seeThrough) const {
  for (const uint32_t part : game.visible.parts()) {
    if (isAreaPortal(game.level, part)) continue;
    shader_.place(game.parts.placement(part));
    drawRanges(game, game.level.part(part).ranges, seeThrough);
  }
  shader_.place({});
  drawRanges(game, game.visible.ranges(), seeThrough);
}

void Renderer::drawRanges(const Game& game, std::span<const warren::DrawRange> ranges,
                          bool seeThrough) const {
  for (const warren::DrawRange& range : ranges) {
    const Look* look = looks_.find(range.material);
    const uint32_t end = range.first + range.count;
    auto run = std::ranges::upper_bound(runs_, range.first, {}, &Run::end);
    for (uint32_t first = range.first; first < end; first = run++->end) {
      const bool blends = look != nullptr ? look->blends : run->kind == SurfaceKind::SeeThrough;
      if (blends != seeThrough) continue;
      const uint32_t count = std::min(end, run->end) - first;
      cullBackFaces(!run->twoSided);
      const bool isOpaque = !seeThrough && (look == nullptr || !look->hasHoles);
      if (game.switches.coloursCells && cellColours_ && isOpaque) {
        shader_.paint(kWhite);
        cellColours_->draw(GL_TRIANGLES, first, count);
        continue;
      }
      const bool isSky = run->kind == SurfaceKind::Sky;
      if (look != nullptr && (!isOpaque || !game.switches.coloursDetail))
        shader_.paint(*look);
      else if (run->kind == SurfaceKind::Door)
        shader_.paint(kDoor);
      else if (game.switches.coloursDetail && !seeThrough)
        shader_.paint(run->isDetail ? kDetail : kStructure);
      else
        shader_.paint(seeThrough ? kGlass : isSky ? kSky : materialColour(range.material), !isSky);
      level_.draw(GL_TRIANGLES, 3 * first, 3 * count);
    }
  }
}

// A thing of the game's own is in no range, so it is culled by its box.
void Renderer::drawBox(const Game& game, const warren::Bounds& box, Colour colour) {
  if (!game.visible.mayInclude(box)) return;
  constexpr std::array kStrip = {6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3};
  std::array<Vec3, kStrip.size()> corners;
  for (size_t index = 0; index < kStrip.size(); ++index)
    for (int axis = 0; axis < 3; ++axis)
      corners[index][axis] = (kStrip[index] >> axis & 1) != 0 ? box.max[axis] : box.min[axis];
  scratch_.upload(corners);
  cullBackFaces(false);
  shader_.paint(colour);
  scratch_.draw(GL_TRIANGLE_STRIP, 0, uint32_t(corners.size()));
}

void Renderer::drawPortals(const Game& game) const {
  std::vector<bool> isShown(game.level.info().portals);
  for (uint32_t cell : game.visible.cells())
    for (uint32_t portal : game.level.cell(cell).portals) isShown[portal] = true;
  shader_.paint(kPortalEdge, false);
  for (uint32_t portal = 0; portal < isShown.size(); ++portal)
    if (isShown[portal]) portals_.draw(GL_LINE_LOOP, portal);

  if (game.visible.viewerCell() == warren::kNone) return;
  cullBackFaces(false);
  shader_.paint(kPortalFace, false);
  for (uint32_t portal : game.level.cell(game.visible.viewerCell()).portals)
    portals_.draw(GL_TRIANGLE_FAN, portal);
}

void Renderer::drawLeftOut(const Game& game) const {
  std::vector<warren::DrawRange> listed(game.visible.ranges().begin(), game.visible.ranges().end());
  std::ranges::sort(listed, {}, &warren::DrawRange::first);
  listed.push_back({uint32_t(game.level.drawMesh().triangles.size())});
  cullBackFaces(true);
  shader_.paint(kLeftOut);
  uint32_t first = 0;
  for (const warren::DrawRange& range : listed) {
    level_.draw(GL_TRIANGLES, 3 * first, 3 * (range.first - first));
    first = range.first + range.count;
  }
}

void Renderer::drawFrustum(const Camera& camera) {
  const Vec3 a = camera.pointInView(-1, -1);
  const Vec3 b = camera.pointInView(1, -1);
  const Vec3 c = camera.pointInView(1, 1);
  const Vec3 d = camera.pointInView(-1, 1);
  const std::array strip = {camera.eye, a, b, c, d, a, b, camera.eye, c, d, camera.eye};
  scratch_.upload(strip);
  glDisable(GL_DEPTH_TEST);
  shader_.paint(kFrustum, false);
  scratch_.draw(GL_LINE_STRIP, 0, uint32_t(strip.size()));
}

}  // namespace viewer

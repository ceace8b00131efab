#include "runtime/visibility/lights.hpp"

namespace warren {
namespace {

/// The pyramid round a spot light's cone, unless that is so wide that it would hold far more.
std::optional<ViewVolume> pyramidOfSpot(const ShadowLight& lamp) {
  constexpr float kWidestDegrees = 140;
  if (lamp.kind != ShadowLight::Kind::Spot || lamp.coneDegrees > kWidestDegrees) return {};
  return ViewVolume::ofLamp(lamp, lamp.direction, lamp.coneDegrees);
}

}  // namespace

CasterFinder::CasterFinder(const LevelData& level, CellFinder& finder, Lister& lister)
    : level_(level),
      finder_(finder),
      lister_(lister),
      hasSky_(std::ranges::any_of(level.surfaces, [](auto& surface) { return isSky(surface); })),
      litCells_(format::wordsFor(level.cells.size())) {}

void CasterFinder::find(const ShadowLight& light, Doors doors) {
  if (light.kind == ShadowLight::Kind::Sun)
    lookFromSun(light, doors);
  else if (const auto pyramid = pyramidOfSpot(light))
    lookFromLamp(*pyramid, doors);
  else
    lookAllRound(light, doors);
}

// Sunlight begins where its rays enter the level, and wherever the sky is drawn. Portals then find
// the cells that it reaches, but perhaps not its casters: the backs of the walls round the void,
// and all that lies beyond the sky, also shade what is inside.
void CasterFinder::lookFromSun(const ShadowLight& sun, Doors doors) {
  const ViewVolume volume = ViewVolume::ofSun(sun);
  finder_.aim(volume);
  const bool portalsSuffice = finder_.beginAtEntries(volume);
  for (uint32_t cell = 0; hasSky_ && cell < level_.cells.size(); ++cell)
    if (showsSky(cell, finder_.culler())) finder_.beginIn(cell);
  finder_.spread(RenderPass::Shadow, doors);
  listCasters(portalsSuffice && !hasSky_);
}

// A lamp looks through each face of a cube. The faces share no screen, so afterwards their windows
// are dropped, and only their cells and the lamp's range are kept.
void CasterFinder::lookAllRound(const ShadowLight& lamp, Doors doors) {
  std::ranges::fill(litCells_, 0U);
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}})
    for (const Vec3 forward : {axis, -axis}) {
      lookFromLamp(*ViewVolume::ofLamp(lamp, forward, 90), doors);
      for (const uint32_t cell : finder_.cells()) setBit(litCells_, cell);
    }
  finder_.aim(ViewVolume::around(lamp));
  forEachBit(litCells_, [&](uint32_t cell) { finder_.reach(cell); });
}

void CasterFinder::lookFromLamp(const ViewVolume& pyramid, Doors doors) {
  bool portalsSuffice = finder_.look(pyramid, RenderPass::Shadow, doors);
  if (portalsSuffice && shinesThroughSky()) {
    finder_.reachWholeVolume();
    portalsSuffice = false;
  }
  listCasters(portalsSuffice);
}

void CasterFinder::listCasters(bool portalsSuffice) {
  // The back of a face casts a shadow too, and not every level lists it in the cell behind it.
  const bool cellsListBacks = (level_.info[0].flags & format::Info::kListsBacks) != 0;
  if (portalsSuffice && cellsListBacks)
    lister_.addThroughWindows(finder_);
  else
    lister_.addWholeVolume(finder_);
}

bool CasterFinder::showsSky(uint32_t cell, const BoxCuller& culler) const {
  const auto entries = format::slice(level_.cellGroups, level_.cells[cell].groups);
  return std::ranges::any_of(entries, [&](const format::CellGroup& entry) {
    const format::Group& group = level_.groups[entry.group()];
    return isSky(level_.surfaces[group.surface]) && culler.mayShow(toBounds(group.bounds));
  });
}

/// The sky casts no shadow, so a lamp that sees it shines on through it, where no portal leads.
bool CasterFinder::shinesThroughSky() const {
  if (!hasSky_) return false;
  BoxCuller window = finder_.culler();
  return std::ranges::any_of(finder_.cells(), [&](uint32_t cell) {
    finder_.narrowTo(cell, window);
    return showsSky(cell, window);
  });
}

}  // namespace warren

#include "compiler/export/plan.hpp"

#include <fmt/ranges.h>

#include <map>

#include "compiler/export/cell_shapes.hpp"
#include "compiler/export/selection.hpp"
#include "compiler/export/sheet.hpp"
#include "compiler/support/names.hpp"
#include "compiler/support/text.hpp"
#include "warren/visibility.hpp"

namespace warren {
namespace {

constexpr std::array<Colour, 5> kHeat = {0x8fcfd1, 0xc9e8b8, 0xfbe58f, 0xf7a35c, 0xdc4f45};
constexpr Colour kViewerCell = 0xf59a3c;
constexpr Colour kSeenCell = 0xfbe08a;
constexpr Colour kHiddenCell = 0xd3d9e0;
constexpr Pen kWall{0x1c222b, 2.2};
constexpr Pen kHiddenWall{0x98a2ae, 1.4};
constexpr Pen kLedge{0x5d6672, 0.6};
constexpr Pen kGlass{0x19b5e8, 3};
constexpr Pen kPortal{kPortalColour, 0.7};
constexpr Pen kDoor{kDoorColour, 4};
constexpr Pen kVolume{kVolumeColour, 1.4, true};
constexpr Pen kLeak{kLeakColour, 2.5};
constexpr Pen kLeakPath{kLeakColour, 1.6, true};
constexpr size_t kMostLeaksNamed = 8;
constexpr size_t kMostVolumesNamed = 48;

Colour blend(Colour from, Colour to, double share) {
  Colour mixed = 0;
  for (int index = 0; index < 3; ++index)
    mixed = mixed << 8 |
            Colour(std::lround(255 * std::lerp(channel(from, index), channel(to, index), share)));
  return mixed;
}

Colour heatColour(double heat) {
  const double place = std::clamp(heat, 0.0, 1.0) * (kHeat.size() - 1);
  const size_t stop = std::min(size_t(place), kHeat.size() - 2);
  return blend(kHeat[stop], kHeat[stop + 1], place - double(stop));
}

Colour paler(Colour colour) { return blend(colour, 0xffffff, 0.55); }

/// What the walls span, so that a vast ground plane does not shrink the buildings on it to dots.
Boundsd extentOf(const Level& level, const Bounds& site) {
  Boundsd walls;
  for (uint32_t index : level.drawMesh().triangles) {
    const std::array<Vec3, 3> corners = level.triangle(index).corners;
    const bool isOnSite =
        std::ranges::all_of(corners, [&](Vec3 corner) { return site.contains(corner); });
    if (isOnSite && std::abs(normalise(areaVector(corners)).y) < kLeastFloorNormalY)
      walls.add(boundsOf(corners));
  }
  if (walls.empty()) walls = Boundsd(site);
  return walls.grown(0.04 * std::max({walls.size().x, walls.size().z, 1.0}));
}

std::vector<CrossSection::Segment> linesThrough(std::span<const Vec3d> points, Vec3d origin) {
  std::vector<CrossSection::Segment> lines;
  for (size_t i = 1; i < points.size(); ++i)
    lines.push_back({points[i - 1] - origin, points[i] - origin});
  return lines;
}

/// A level that was made from a .map is labelled as its editor would.
SheetAxes axesOf(const Level& level) {
  const PropertyList properties = level.objectProperties(0);
  const double units =
      toNumber<double>(properties.find(kMapUnitsProperty).value_or("")).value_or(0);
  if (!(units > 1e-12 && units < 1e12)) return {};
  return {units, "units", properties.find(kMapUpProperty) == "z"};
}

class Drawing {
 public:
  Drawing(const Level& level, const Storey& storey)
      : level_(level),
        origin_(level.info().origin),
        storey_(storey),
        sheet_(extentOf(level, storey.site), origin_, axesOf(level)),
        section_(cutCrossSection(level, storey, sheet_.metresPerPixel())),
        visible_(level),
        isListed_(level.info().triangles, true) {
    for (uint32_t cell = 0; cell < level.info().cells; ++cell) shares_.push_back(gatherShare(cell));
  }

  void drawCells() {
    if (!level_.info().hasPvs) {
      fillCells(cellColour, cellColour(1));
      return sheet_.note("The level has no PVS, so colours only tell cells apart.");
    }
    double most = 0.01;
    for (uint32_t cell = 0; cell < shares_.size(); ++cell)
      if (hasShape(level_, cell)) most = std::max(most, shares_[cell]);
    sheet_.explainRamp(kHeat, "of the level's triangles may be seen from a cell", "0%",
                       fmt::format("{:.0f}%", 100 * most));
    fillCells([&](uint32_t cell) { return heatColour(shares_[cell] / most); }, kHeat[2]);
  }

  void drawCellsSeenFrom(uint32_t viewer) {
    sheet_.note(fmt::format("Cell {} lists {:.1f}% of the level's triangles, with every door open.",
                            viewer, 100 * gatherShare(viewer)));
    isListed_.flip();
    for (const DrawRange& range : visible_.ranges())
      for (uint32_t triangle : level_.drawMesh().triangles.subspan(range.first, range.count))
        isListed_[triangle] = true;
    sheet_.explain(kViewerCell, "the viewer's cell");
    sheet_.explain(kSeenCell, "may be seen");
    sheet_.explain(kHiddenCell, "hidden");
    auto colourOf = [&](uint32_t cell) {
      return cell == viewer ? kViewerCell : canSee(level_, viewer, cell) ? kSeenCell : kHiddenCell;
    };
    fillCells(colourOf, kSeenCell);
  }

  void drawLines() {
    auto isDoor = [&](uint32_t portal) { return level_.portal(portal).door != kNone; };
    auto isClear = [&](uint32_t triangle) {
      const SurfaceKind kind = level_.triangle(triangle).kind;
      return kind == SurfaceKind::SeeThrough || kind == SurfaceKind::Clip;
    };
    stroke(section_.portals, kPortal, "portal", std::not_fn(isDoor));
    stroke(section_.ledges, kLedge, "ledge", [](uint32_t) { return true; });
    stroke(section_.walls, kGlass, "see-through", isClear);
    stroke(section_.walls, kHiddenWall, "culled",
           [&](uint32_t triangle) { return !isClear(triangle) && !isListed_[triangle]; });
    stroke(section_.walls, kWall, "wall",
           [&](uint32_t triangle) { return !isClear(triangle) && isListed_[triangle]; });
    stroke(section_.portals, kDoor, "door", isDoor);
  }

  void drawVolumes() {
    stroke(section_.volumes, kVolume, "volume", [](uint32_t) { return true; });
    std::map<uint32_t, Boundsd> outlines;
    for (const CrossSection::Segment& line : section_.volumes) outlines[line.source].add(line.from);
    if (outlines.size() > kMostVolumesNamed) return;
    // A name goes in a corner, where it is least likely to meet that of a volume within.
    for (const auto& [volume, outline] : outlines)
      sheet_.caption(outline.min, level_.volume(volume).name);
  }

  void drawViewer(Vec3d viewer) { sheet_.pin(viewer - origin_, kWall, "viewer"); }

  /// Holes on other storeys are drawn too, paler, so that no plan looks sealed when it is not.
  void drawLeaks(std::span<const Leak> leaks) {
    if (leaks.empty()) return;
    sheet_.explain(kLeak, "hole");
    sheet_.explain(kLeakPath, "path to a hole");
    for (size_t index = leaks.size(); index-- > 0;) {
      const Leak& leak = leaks[index];
      const bool isNamed = index < kMostLeaksNamed;
      const bool isHere = storey_.contains(leak.position.y - origin_.y);
      const Pen pen = isHere ? kLeak : Pen{paler(kLeakColour), kLeak.width};
      std::vector<Vec3d> outline = leak.outline;
      if (!outline.empty()) outline.push_back(outline.front());
      sheet_.stroke(linesThrough(outline, origin_), pen, "hole");
      if (isNamed && isHere)
        sheet_.stroke(linesThrough(leak.path, origin_), kLeakPath, "leak-path");
      sheet_.pin(leak.position - origin_, pen, isNamed ? fmt::to_string(index + 1) : "");
    }
    for (size_t index = 0; index < std::min(leaks.size(), kMostLeaksNamed); ++index)
      sheet_.note(describe(leaks[index], index + 1));
    if (leaks.size() > kMostLeaksNamed)
      sheet_.note(fmt::format("Smaller holes: {}.", leaks.size() - kMostLeaksNamed));
  }

  const Sheet& sheet() const { return sheet_; }

 private:
  /// Gathers the cell's PVS, and returns the share of the drawn triangles that it lists.
  double gatherShare(uint32_t cell) {
    visible_.gather(cell);
    double listed = 0;
    for (const DrawRange& range : visible_.ranges()) listed += range.count;
    return listed / std::max(double(level_.drawMesh().triangles.size()), 1.0);
  }

  void fillCells(const std::function<Colour(uint32_t)>& colourOf, Colour typical) {
    auto tooltip = [&](uint32_t cell) {
      return fmt::format("cell {} lists {:.1f}%", cell, 100 * shares_[cell]);
    };
    for (const auto& [cell, pieces] : section_.air)
      sheet_.fill(pieces, paler(colourOf(cell)), tooltip(cell));
    for (const auto& [cell, pieces] : section_.floors)
      sheet_.fill(pieces, colourOf(cell), tooltip(cell));
    sheet_.explain(paler(typical), "paler: open to below");
  }

  /// Draws the lines whose source is wanted, and explains them if there are any.
  void stroke(std::vector<CrossSection::Segment> lines, const Pen& pen, std::string_view role,
              const std::function<bool(uint32_t)>& isWanted) {
    std::erase_if(lines, [&](const CrossSection::Segment& line) { return !isWanted(line.source); });
    sheet_.stroke(lines, pen, role);
    if (!lines.empty()) sheet_.explain(pen, role);
  }

  std::string describe(const Leak& leak, size_t number) const {
    const auto [x, y, z] = leak.position;
    const auto named = std::span(leak.objects).first(std::min<size_t>(leak.objects.size(), 3));
    return fmt::format("Hole {}: {:.3g} m² at ({:.2f}, {:.2f}, {:.2f}){}{}{}", number, leak.area, x,
                       y, z, storey_.contains(y - origin_.y) ? "" : ", on another storey",
                       named.empty() ? "" : ", beside ", fmt::join(named, ", "));
  }

  const Level& level_;
  Vec3d origin_;
  Storey storey_;
  Sheet sheet_;
  CrossSection section_;
  VisibleSet visible_;
  std::vector<bool> isListed_;  // by triangle
  std::vector<double> shares_;  // by cell
};

size_t chooseStorey(std::span<const Storey> storeys, const PlanOptions& options, Vec3d origin) {
  if (options.storey) return indexOfStorey(storeys, *options.storey);
  std::optional<Vec3d> focus = options.viewer;
  if (!focus && !options.leaks.empty()) focus = options.leaks[0].position;
  auto merit = [&](const Storey& storey) {
    return focus ? double(storey.contains(focus->y - origin.y)) : storey.weight;
  };
  return std::ranges::max_element(storeys, {}, merit) - storeys.begin();
}

}  // namespace

Plan drawPlan(const Level& level, const PlanOptions& options) {
  const LevelInfo& info = level.info();
  const std::vector<Storey> storeys = findStoreys(level);
  const size_t chosen = chooseStorey(storeys, options, info.origin);

  Drawing drawing(level, storeys[chosen]);
  if (options.viewer)
    drawing.drawCellsSeenFrom(cellOfViewer(level, *options.viewer));
  else
    drawing.drawCells();
  drawing.drawLines();
  drawing.drawVolumes();
  drawing.drawLeaks(options.leaks);
  if (options.viewer) drawing.drawViewer(*options.viewer);

  Plan plan{{}, uint32_t(chosen + 1), {}};
  // Heights are rounded to centimetres, so that no floor is at -0.00.
  for (const Storey& storey : storeys)
    plan.floors.push_back(std::round((storey.floor + info.origin.y) * 100) / 100 + 0);
  const SheetAxes axes = axesOf(level);
  const double floor =
      std::round((storeys[chosen].floor + info.origin.y) * axes.unitsInMetre * 100) / 100 + 0;
  plan.svg = drawing.sheet().svg(
      options.title,
      fmt::format("Storey {} of {}, floor at {} = {} {}  ·  {} triangles, {} cells, {} portals, {}",
                  plan.storey, storeys.size(), axes.isZUp ? 'z' : 'y', floor, axes.unit,
                  info.triangles, info.cells, info.portals, info.sealed ? "sealed" : "not sealed"));
  return plan;
}

}  // namespace warren

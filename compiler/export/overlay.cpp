#include "compiler/export/overlay.hpp"

#include <fmt/format.h>

#include "compiler/export/volume_shapes.hpp"

namespace warren {
namespace {

constexpr double kPathRadius = 0.03;  // metres

/// A square tube, since modelling tools hardly show a line. It narrows to a point at the path's
/// end, so that it hides no small hole.
std::vector<Polygon> tubeAlong(std::span<const Vec3d> path, Vec3d origin) {
  std::vector<Polygon> faces;
  for (size_t i = 1; i < path.size(); ++i) {
    const Vec3d from = path[i - 1] - origin;
    const Vec3d to = path[i] - origin;
    if (from == to) continue;
    const auto [u, v] = Planed{normalise(to - from)}.tangents();
    const std::array<Vec3d, 5> ring = {u, v, -u, -v, u};
    for (size_t side = 0; side < 4; ++side) {
      const Vec3d left = ring[side] * kPathRadius;
      const Vec3d right = ring[side + 1] * kPathRadius;
      if (path[i] == path.back())
        faces.push_back({from + left, from + right, to});
      else
        faces.push_back({from + left, from + right, to + right, to + left});
    }
  }
  return faces;
}

}  // namespace

Overlay overlayOfCells(const Level& level, const std::vector<bool>& isSelected) {
  Overlay::Collection cells{"cells", 0.25};
  std::vector<std::vector<Polygon>> surfaces = findCellSurfaces(level);
  for (uint32_t cell = 0; cell < surfaces.size(); ++cell)
    if (isSelected[cell])
      cells.objects.push_back({fmt::format("cell_{}", cell),
                               cellColour(cell),
                               std::move(surfaces[cell]),
                               {{"volume", level.cell(cell).volume}}});

  Overlay::Collection portals{"portals", 0.4};
  Overlay::Collection doors{"doors", 0.8};
  for (uint32_t door = 0; door < level.info().doors; ++door)
    doors.objects.push_back(
        {fmt::format("door_{}_{}", door, level.doorName(door)), kDoorColour, {}});
  for (uint32_t index = 0; index < level.info().portals; ++index) {
    const Portal portal = level.portal(index);
    if (!isSelected[portal.frontCell] || !isSelected[portal.backCell]) continue;
    const Polygon face = toPolygon(portal.corners);
    portals.objects.push_back({fmt::format("portal_{}", index),
                               kPortalColour,
                               {face},
                               {{"front_cell", portal.frontCell}, {"back_cell", portal.backCell}}});
    if (portal.door != kNone) doors.objects[portal.door].faces.push_back(face);
  }
  std::erase_if(doors.objects, [](const Overlay::Object& door) { return door.faces.empty(); });

  Overlay::Collection volumes{"volumes", 0.3};
  const bool hasAll = std::ranges::count(isSelected, false) == 0;
  std::vector<uint32_t> touched(level.info().cells);
  for (uint32_t index = 0; index < level.info().volumes; ++index) {
    const Volume volume = level.volume(index);
    if (hasAll || std::ranges::any_of(
                      std::span(touched).first(level.cellsTouching(volume.bounds, touched).count),
                      [&](uint32_t cell) { return isSelected[cell]; }))
      volumes.objects.push_back(
          {fmt::format("volume_{}_{}", index, volume.name), kVolumeColour, facetsOf(level, index)});
  }
  return {level.info().origin,
          {std::move(cells), std::move(portals), std::move(doors), std::move(volumes)}};
}

Overlay overlayOfLeaks(const Report& report, Vec3d origin) {
  Overlay::Collection holes{"holes"};
  Overlay::Collection paths{"paths"};
  for (const Leak& leak : report.leaks) {
    const size_t number = holes.objects.size() + 1;
    Polygon outline;
    for (Vec3d corner : leak.outline) outline.push_back(corner - origin);
    holes.objects.push_back(
        {fmt::format("hole_{}", number), kLeakColour, {outline}, {{"area", leak.area}}});
    paths.objects.push_back(
        {fmt::format("path_to_hole_{}", number), kLeakColour, tubeAlong(leak.path, origin)});
  }
  Overlay::Collection ways{"ways_round_doors"};
  for (const Diagnostic& diagnostic : report.diagnostics)
    if (!diagnostic.path.empty())
      ways.objects.push_back({"way_round_" + diagnostic.object.value_or("door"), kDoorColour,
                              tubeAlong(diagnostic.path, origin)});
  return {origin, {std::move(holes), std::move(paths), std::move(ways)}};
}

}  // namespace warren

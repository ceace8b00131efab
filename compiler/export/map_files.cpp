#include "compiler/export/map_files.hpp"

#include <fmt/format.h>

namespace warren {
namespace {

std::string spelledInMap(Vec3d scenePoint, const ImportSettings& source) {
  const Vec3d point = pointInMap(scenePoint, source);
  return fmt::format("{:f} {:f} {:f}", point.x, point.y, point.z);
}

}  // namespace

Vec3d pointInMap(Vec3d scenePoint, const ImportSettings& source) {
  const Vec3d point = scenePoint * (source.mapUnits / source.scale);
  return source.mapUp == UpAxis::Z ? Vec3d{point.x, -point.z, point.y} : point;
}

std::string pointFileText(const Report& report, const ImportSettings& source) {
  std::string text;
  if (report.leaks.empty()) return text;
  for (const Vec3d point : report.leaks[0].path) text += spelledInMap(point, source) + '\n';
  return text;
}

std::string portalFileText(const Level& level, const ImportSettings& source) {
  const LevelInfo& info = level.info();
  std::string text = fmt::format("PRT1\n{}\n{}\n", info.cells, info.portals);
  for (uint32_t index = 0; index < info.portals; ++index) {
    const Portal portal = level.portal(index);
    text += fmt::format("{} {} {}", portal.corners.size(), portal.frontCell, portal.backCell);
    for (const Vec3 corner : portal.corners)
      text += fmt::format(" ({} )", spelledInMap(info.origin + Vec3d(corner), source));
    text += '\n';
  }
  return text;
}

}  // namespace warren

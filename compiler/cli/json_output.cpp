#include "compiler/cli/json_output.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "compiler/support/names.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

Json toJson(const std::vector<Vec3d>& points) {
  Json list = Json::array();
  for (Vec3d point : points) list.push_back(warren::toJson(point));
  return list;
}

Json describeProperties(const PropertyList& list) {
  Json properties = Json::object();
  for (uint32_t entry = 0; entry < list.size(); ++entry)
    properties[std::string(list[entry].key)] = list[entry].value;
  return properties;
}

Json describeMarker(const Level& level, uint32_t index) {
  const Marker marker = level.marker(index);
  return {{"name", marker.name},
          {"position", warren::toJson(shortest(marker.position()) + level.info().origin)},
          {"properties", describeProperties(marker.properties)}};
}

Json describeBounds(const Level& level, const Bounds& box) {
  return toJson({shortest(box.min) + level.info().origin, shortest(box.max) + level.info().origin});
}

Json describeVolume(const Level& level, uint32_t index) {
  const Volume volume = level.volume(index);
  return {{"name", volume.name},
          {"bounds", describeBounds(level, volume.bounds)},
          {"layers", volume.layers},
          {"properties", describeProperties(level.objectProperties(volume.object))}};
}

Json describePart(const Level& level, uint32_t index) {
  const Part part = level.part(index);
  return {{"name", part.name},
          {"object", part.object},
          {"bounds", describeBounds(level, part.bounds)},
          {"pivot", warren::toJson(shortest(part.pivot) + level.info().origin)},
          {"door", part.isDoor},
          {"hides", part.hides},
          {"properties", describeProperties(level.objectProperties(part.object))}};
}

/// The triangles of each material and kind. A level without its meshes cannot say their area.
Json describeSurfaces(const Level& level) {
  struct Totals {
    uint32_t triangles = 0;
    double area = 0;
  };
  std::map<std::pair<uint32_t, SurfaceKind>, Totals> surfaces;
  for (uint32_t index = 0; index < level.info().triangles; ++index) {
    const Triangle triangle = level.triangle(index);
    const auto [a, b, c] = triangle.corners;
    Totals& totals = surfaces[{triangle.material, triangle.kind}];
    ++totals.triangles;
    totals.area += length(cross(Vec3d(b) - Vec3d(a), Vec3d(c) - Vec3d(a))) / 2;
  }
  const bool hasCorners = level.info().contents == LevelContents::All;
  Json list = Json::array();
  for (const auto& [surface, totals] : surfaces)
    list.push_back({{"material", level.materialName(surface.first)},
                    {"kind", kSurfaceKindNames[size_t(surface.second)]},
                    {"triangles", totals.triangles},
                    {"area", hasCorners ? Json(totals.area) : Json()}});
  return list;
}

/// One of those as a row of a table, in which a wrong kind stands out.
std::string surfaceRow(const Json& surface) {
  const Json& area = surface["area"];
  return fmt::format("{:<32} {:<12}{:>9} triangles{}\n",
                     printable(surface["material"].get<std::string>()),
                     surface["kind"].get<std::string>(), surface["triangles"].get<uint32_t>(),
                     area.is_null() ? "" : fmt::format("{:>12.2f} m2", area.get<double>()));
}

Json describeLeak(const Leak& leak) {
  return {{"position", warren::toJson(leak.position)},
          {"area", leak.area},
          {"objects", leak.objects},
          {"outline", toJson(leak.outline)},
          {"path", toJson(leak.path)}};
}

Json describeDiagnostic(const Diagnostic& diagnostic) {
  return {{"code", diagnostic.codeName()},
          {"message", diagnostic.message},
          {"object", diagnostic.object ? Json(*diagnostic.object) : Json()},
          {"position", diagnostic.position ? warren::toJson(*diagnostic.position) : Json()},
          {"path", toJson(diagnostic.path)}};
}

Json describeVisibility(const VisibilityReport& visibility) {
  return {{"mean_share", visibility.meanShare},
          {"worst_share", visibility.worstShare},
          {"worst_cell", visibility.worstCell},
          {"worst_position", warren::toJson(visibility.worstPosition)},
          {"cells_over_budget", visibility.cellsOverBudget}};
}

Json describeLevel(const Level& level) {
  const LevelInfo& info = level.info();
  Json json = {{"triangles", info.triangles},
               {"nodes", info.nodes},
               {"cells", info.cells},
               {"portals", info.portals},
               {"objects", info.objects},
               {"materials", info.materials},
               {"area", info.area},
               {"bounds", describeBounds(level, info.bounds)},
               {"origin", warren::toJson(info.origin)},
               {"sealed", info.sealed},
               {"contents", nameOf(info.contents)},
               {"has_pvs", info.hasPvs},
               {"has_texture_coordinates", info.hasTextureCoordinates},
               {"surfaces", describeSurfaces(level)},
               {"doors", Json::array()},
               {"parts", Json::array()},
               {"markers", Json::array()},
               {"volumes", Json::array()}};
  for (uint32_t door = 0; door < info.doors; ++door) json["doors"].push_back(level.doorName(door));
  for (uint32_t part = 0; part < info.parts; ++part)
    json["parts"].push_back(describePart(level, part));
  for (uint32_t marker = 0; marker < info.markers; ++marker)
    json["markers"].push_back(describeMarker(level, marker));
  for (uint32_t volume = 0; volume < info.volumes; ++volume)
    json["volumes"].push_back(describeVolume(level, volume));
  return json;
}

}  // namespace

Vec3d shortest(Vec3 vector) { return {shortest(vector.x), shortest(vector.y), shortest(vector.z)}; }

// Adding zero turns -0 into 0.
Json toJson(Vec3d vector) { return {vector.x + 0, vector.y + 0, vector.z + 0}; }

std::string infoJson(const Level& level) { return jsonText(describeLevel(level), 2); }

std::string infoTable(const Level& level) {
  const Json description = describeLevel(level);
  std::string table;
  for (const auto& [key, value] : description.get_ref<const Json::object_t&>()) {
    const bool isList = value.is_array() && key != "bounds" && key != "origin";
    table += fmt::format("{:<25}{}", key, jsonText(isList ? Json(value.size()) : value, -1));
    if (isList)
      for (const Json& entry : value)
        table += "  " + (key == "surfaces" ? surfaceRow(entry) : jsonText(entry, -1));
  }
  return table;
}

std::string reportJson(const Level& level, const Report& report,
                       std::span<const Diagnostic> allowed) {
  Json json = describeLevel(level);
  for (size_t kind = 0; kind < kSurfaceKindNames.size(); ++kind)
    json["triangles_by_kind"][std::string(kSurfaceKindNames[kind])] = report.trianglesByKind[kind];
  json["detail_triangles"] = report.detailTriangles;
  json["open_sky"] = report.isOpenToSky;
  json["seeds_guessed"] = report.seedsGuessed;
  json["precision"] = report.precision;
  json["gap"] = report.gap;
  json["visibility"] = level.info().hasPvs ? describeVisibility(report.visibility) : Json();
  json["leaks"] = Json::array();
  for (const Leak& leak : report.leaks) json["leaks"].push_back(describeLeak(leak));
  json["warnings"] = Json::array();
  json["notes"] = Json::array();
  for (const Diagnostic& diagnostic : report.diagnostics)
    json[diagnostic.severity() == Severity::Warning ? "warnings" : "notes"].push_back(
        describeDiagnostic(diagnostic));
  json["allowed"] = Json::array();
  for (const Diagnostic& diagnostic : allowed)
    json["allowed"].push_back(describeDiagnostic(diagnostic));
  for (const auto& [name, seconds] : report.stages)
    json["stages"].push_back({{"name", name}, {"seconds", seconds}});
  return jsonText(json, 2);
}

std::string jsonText(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace warren

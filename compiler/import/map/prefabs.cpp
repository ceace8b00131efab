#include "compiler/import/map/prefabs.hpp"

#include <algorithm>

#include "compiler/import/map/parser.hpp"
#include "compiler/import/map/placement.hpp"

namespace warren::map {
namespace {

class PrefabPlacer {
 public:
  PrefabPlacer(ParsedMap& top, GameFiles& files, std::vector<Diagnostic>& diagnostics)
      : top_(top), files_(files), diagnostics_(diagnostics) {}

  void placeIn(ParsedMap& map, const std::filesystem::path& path) {
    chain_.push_back(identityOf(path));
    for (Entity& entity : map.entities) {
      if (entity.value("_external_map").empty() || entity.isOmitted || entity.omitsShapes())
        continue;
      try {
        place(entity, path.parent_path());
      } catch (const InputError& error) {
        throw InputError("{}: {}", entity.placeOf(entity.line), error.what());
      }
    }
    chain_.pop_back();
  }

 private:
  static std::filesystem::path identityOf(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::canonical(path, ignored);
  }

  void place(Entity& entity, const std::filesystem::path& folder) {
    const std::string name(entity.value("_external_map"));
    const std::optional<std::filesystem::path> path = files_.find(name, folder);
    if (!path) {
      files_.dependOn(folder / pathFromUtf8(name));
      diagnostics_.push_back(
          {DiagnosticCode::ExternalMapIgnored,
           fmt::format("{}: the prefab \"{}\" is left out, since it cannot be found",
                       entity.placeOf(entity.line), name)});
      return;
    }
    const Entity& prefab = shapesOf(*path, name);
    for (const Brush& brush : prefab.brushes) parts_ += brush.sides.size() + 1;
    for (const Patch& patch : prefab.patches) parts_ += patch.points.size();
    if (parts_ > kMaxPrefabParts)
      throw InputError(
          "with every prefab placed, they pass the limit of {} brushes, sides and control points",
          kMaxPrefabParts);

    Entity placed = prefab;
    transformShapes(placed, placementOf(entity, kPrefabKeys, diagnostics_));
    for (Brush& brush : placed.brushes) brush.line = entity.line;
    for (Patch& patch : placed.patches) patch.line = entity.line;
    takeShapes(placed, entity);
    const std::string classname(entity.value("_external_map_classname"));
    entity.keys["classname"] = classname.empty() ? "func_group" : classname;
    entity.keys.erase("origin");
  }

  /// As in ericw-tools, the shapes of all its entities count as one, and nothing else is taken.
  const Entity& shapesOf(const std::filesystem::path& path, std::string_view name) {
    const std::filesystem::path identity = identityOf(path);
    if (std::ranges::count(chain_, identity) > 0)
      throw InputError("the prefab \"{}\" includes itself", name);
    if (const auto known = shapesByFile_.find(identity); known != shapesByFile_.end())
      return known->second;
    if (chain_.size() > kMaxPrefabDepth)
      throw InputError("prefabs are nested more than {} deep", kMaxPrefabDepth);

    const size_t firstDiagnostic = diagnostics_.size();
    ParsedMap map = files_.readPath(path).parse([&](const std::string& bytes) {
      ParsedMap parsed = parseMap(decodeText(bytes), diagnostics_);
      placeIn(parsed, path);
      return parsed;
    });
    for (Diagnostic& diagnostic : std::span(diagnostics_).subspan(firstDiagnostic))
      diagnostic.message = fmt::format("{}: {}", name, diagnostic.message);
    top_.spellings.merge(map.spellings);
    Entity& shapes = shapesByFile_[identity];
    for (Entity& entity : map.entities)
      if (!entity.isOmitted) takeShapes(entity, shapes);
    return shapes;
  }

  static void takeShapes(Entity& from, Entity& to) {
    std::ranges::move(from.brushes, back_inserter(to.brushes));
    std::ranges::move(from.patches, back_inserter(to.patches));
  }

  static constexpr PlacementKeys kPrefabKeys = {"_external_map_angles", "_external_map_angle",
                                                "_external_map_scale", "_external_map_scale"};

  ParsedMap& top_;
  GameFiles& files_;
  std::vector<Diagnostic>& diagnostics_;
  std::vector<std::filesystem::path> chain_;  ///< The maps that are being read, from the top down.
  std::map<std::filesystem::path, Entity> shapesByFile_;
  size_t parts_ = 0;
};

}  // namespace

void placePrefabs(ParsedMap& map, GameFiles& files, std::vector<Diagnostic>& diagnostics) {
  PrefabPlacer(map, files, diagnostics).placeIn(map, files.mapPath());
}

}  // namespace warren::map

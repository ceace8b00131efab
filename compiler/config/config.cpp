#include "compiler/config/config.hpp"

#include <fmt/ranges.h>

#include "compiler/support/names.hpp"
#include "compiler/support/text.hpp"

namespace warren {

std::vector<Setting> unitAndAxisSettingsOf(ImportSettings& import) {
  return {
      {"scale", "--scale", numberField(import.scale, ImportSettings::kScaleRange),
       "Multiplies lengths, after any unit that the file states: 0.01 for an OBJ in centimetres"},
      {"up", "--up", choiceField(import.up, kUpAxisNames),
       "What points up, y or z, after any axes that the file states"},
      {"map_units", "--map-units", numberField(import.mapUnits, ImportSettings::kScaleRange),
       "How many units of a .map make a metre"},
      {"map_up", "--map-up", choiceField(import.mapUp, kUpAxisNames),
       "What points up in a .map, to which the setting up does not apply"},
  };
}

std::vector<Setting> settingsOf(Config& config) {
  auto& [import, compile, allowances] = config;
  std::vector<Setting> settings = unitAndAxisSettingsOf(import);
  const std::vector<Setting> others = {
      {"game", "--game", choiceField(import.game, kMapGameNames),
       "Whose conventions a .map follows. With auto, the map itself says"},
      {"game_folders", "--game-folder", foldersField(import.gameFolders),
       "Where a .map's textures, shaders and models are, if they are not beside it"},
      {"flip_winding", "--flip-winding", switchField(import.flipWinding),
       "Turns every face round, for a level that is inside out"},
      {"keep_texture_coordinates", "--keep-texture-coordinates",
       switchField(import.keepTextureCoordinates),
       "Keeps each triangle's texture coordinates in the level"},
      {"rules", "", rulesField(import.rules),
       R"(Surface kinds, layers and sides by name, as in {"object": "fence_*", "kind": "see-through"})"},
      {"seeds", "--seed", pointsField(compile.seeds),
       "Points in playable space, each as x, y and z. They are optional, and spawn markers add to "
       "them"},
      {"gap", "--gap", numberField(compile.gap, CompileSettings::kGapRange),
       "Cracks narrower than this many metres are closed"},
      {"auto_detail", "--auto-detail,!--no-auto-detail", switchField(compile.autoDetail),
       "Keeps furniture, foliage and the like out of the tree, as is the default"},
      {"cell_budget", "--cell-budget",
       numberField(compile.cellBudget, CompileSettings::kCellBudgetRange),
       "About how many cells to make, or 0 to choose from the level"},
      {"vis", "--vis", choiceField(compile.visibility, kVisibilityModeNames),
       "How tight the visible sets are: full, fast or none"},
      {"vis_effort", "--vis-effort",
       numberField(compile.visibilityEffort, CompileSettings::kEffortRange),
       "Scales the work of the visibility search. Less is faster and looser, and never wrong"},
      {"contents", "--contents", contentsField(compile.contents),
       "What the level holds: all, or with no draw mesh one or both of visibility and collision"},
      {"two_sided", "--two-sided", switchField(compile.twoSided),
       "Lists every triangle from both sides, for a renderer that culls no back faces"},
      {"origin", "--origin", pointField(compile.origin),
       "Subtracted from every coordinate, for a level that lies far from its own origin"},
      {"allow", "--allow", allowancesField(allowances),
       "Diagnostics to accept, each as CODE, or as CODE:OBJECT with a pattern for a name"},
  };
  settings.insert(settings.end(), others.begin(), others.end());
  return settings;
}

Config parseConfig(std::string_view bytes) {
  const std::string text = decodeText(std::string(bytes));
  if (trimmed(text).empty()) throw InputError("the file is empty; write {{}} for the defaults");

  Config config;
  std::vector<Setting> settings = settingsOf(config);
  auto checkIsString = [](const JsonValue& value) { value.text(); };
  settings.push_back({"$schema", "", {"", checkIsString}, "Where an editor finds the schema"});
  std::vector<std::string_view> keys;
  std::ranges::transform(settings, back_inserter(keys), &Setting::key);
  for (const auto& [place, value] : JsonValue::parse(text, JsonAuthor::Person).members(keys))
    settings[place].field.readJson(value);
  return config;
}

Config readConfig(const std::filesystem::path& path) {
  try {
    Config config = parseConfig(readBytes(path));
    for (std::filesystem::path& folder : config.import.gameFolders)
      folder = path.parent_path() / folder;
    return config;
  } catch (const InputError& error) {
    throw InputError("{}: {}", validUtf8(pathToUtf8(path)), error.what());
  }
}

std::string defaultConfigText() {
  Config defaults;
  std::vector<std::string> entries;
  for (const Setting& setting : settingsOf(defaults))
    entries.push_back(
        fmt::format("  // {}.\n  \"{}\": {}", setting.help, setting.key, setting.field.json));
  return fmt::format("{{\n{}\n}}\n", fmt::join(entries, ",\n"));
}

}  // namespace warren

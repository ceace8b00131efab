#include "compiler/config/config.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "compiler/config/setting.hpp"
#include "compiler/support/names.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// One key of an object, and how its value is stored in a T.
template <class T>
struct Key {
  std::string_view name;
  void (*read)(const Setting&, T&);
};

template <class T, size_t N>
T readObject(const Setting& object, const std::array<Key<T>, N>& keys) {
  std::array<std::string_view, N> names;
  std::ranges::transform(keys, names.begin(), &Key<T>::name);
  T result;
  for (const auto& [index, value] : object.members(names)) keys[index].read(value, result);
  return result;
}

uint32_t readLayers(const Setting& list) {
  uint32_t layers = 0;
  for (const Setting& bit : list.entries("a list of bit numbers, such as [0, 3]"))
    layers |= 1U << bit.wholeNumber({0, 31});
  return layers;
}

constexpr auto kRuleKeys = std::to_array<Key<Rule>>({
    {"object", [](auto& value, Rule& rule) { rule.object = value.text(); }},
    {"material", [](auto& value, Rule& rule) { rule.material = value.text(); }},
    {"kind",
     [](auto& value, Rule& rule) { rule.kind = SurfaceKind(value.choice(kSurfaceKindNames)); }},
    {"layers", [](auto& value, Rule& rule) { rule.layers = readLayers(value); }},
    {"two_sided", [](auto& value, Rule& rule) { rule.twoSided = value.flag(); }},
    {"structure", [](auto& value, Rule& rule) { rule.isStructure = value.flag(); }},
});

void readRules(const Setting& list, Config& config) {
  for (const Setting& entry : list.entries("a list of rules")) {
    const Rule& rule = config.import.rules.emplace_back(readObject(entry, kRuleKeys));
    if (!rule.kind && !rule.layers && !rule.twoSided && !rule.isStructure)
      throw entry.mustBe(R"(a rule that sets "kind", "layers", "two_sided" or "structure")");
  }
}

void readSeeds(const Setting& list, Config& config) {
  for (const Setting& seed : list.entries("a list of points, such as [[0, 1, 0]]"))
    config.compile.seeds.push_back(seed.point());
}

constexpr auto kKeys = std::to_array<Key<Config>>({
    {"$schema", [](auto& value, Config&) { value.text(); }},
    {"scale",
     [](auto& value, Config& c) { c.import.scale = value.number(ImportSettings::kScaleRange); }},
    {"up", [](auto& value, Config& c) { c.import.up = UpAxis(value.choice(kUpAxisNames)); }},
    {"map_units",
     [](auto& value, Config& c) { c.import.mapUnits = value.number(ImportSettings::kScaleRange); }},
    {"map_up", [](auto& value, Config& c) { c.import.mapUp = UpAxis(value.choice(kUpAxisNames)); }},
    {"flip_winding", [](auto& value, Config& c) { c.import.flipWinding = value.flag(); }},
    {"keep_texture_coordinates",
     [](auto& value, Config& c) { c.import.keepTextureCoordinates = value.flag(); }},
    {"rules", readRules},
    {"seeds", readSeeds},
    {"gap",
     [](auto& value, Config& c) { c.compile.gap = value.number(CompileSettings::kGapRange); }},
    {"auto_detail", [](auto& value, Config& c) { c.compile.autoDetail = value.flag(); }},
    {"cell_budget",
     [](auto& value, Config& c) {
       c.compile.cellBudget = value.wholeNumber(CompileSettings::kCellBudgetRange);
     }},
    {"vis",
     [](auto& value,
        Config& c) { c.compile.visibility = VisibilityMode(value.choice(kVisibilityModeNames)); }},
    {"vis_effort",
     [](auto& value,
        Config& c) { c.compile.visibilityEffort = value.number(CompileSettings::kEffortRange); }},
    {"contents",
     [](auto& value,
        Config& c) { c.compile.contents = LevelContents(value.choice(kContentsNames)); }},
    {"two_sided", [](auto& value, Config& c) { c.compile.twoSided = value.flag(); }},
    {"origin", [](auto& value, Config& c) { c.compile.origin = value.point(); }},
});

}  // namespace

Config parseConfig(std::string_view bytes) {
  const nlohmann::json document = parseSettingsJson(bytes);
  return readObject(Setting(document), kKeys);
}

Config readConfig(const std::filesystem::path& path) {
  try {
    return parseConfig(readBytes(path));
  } catch (const InputError& error) {
    throw InputError("{}: {}", validUtf8(pathToUtf8(path)), error.what());
  }
}

std::string defaultConfigText() {
  const ImportSettings import;
  const CompileSettings compile;
  return fmt::format(R"({{
  // Multiplies lengths, after any unit that the file states: 0.01 for an OBJ in centimetres.
  "scale": {},
  // What points up, "y" or "z", after any axes that the file states.
  "up": "{}",
  // How many units of a .map make a metre.
  "map_units": {},
  // What points up in a .map, to which "up" does not apply.
  "map_up": "{}",
  // Turns every face round, for a level that is inside out.
  "flip_winding": {},
  // Keeps each triangle's texture coordinates in the level.
  "keep_texture_coordinates": {},
  // Surface kinds, collision layers and two-sidedness by name. Later rules win. For example:
  // {{"object": "fence_*", "material": "*", "kind": "see-through", "layers": [0, 3]}}
  "rules": [],
  // Points in playable space, such as [[0, 1, 0]]. Spawn markers are seeds too.
  "seeds": [],
  // Cracks narrower than this many metres are closed.
  "gap": {},
  // Keeps furniture, foliage and the like out of the tree, with no marking.
  "auto_detail": {},
  // About how many cells to make, or 0 to choose from the level.
  "cell_budget": {},
  // "full" for the tightest visible sets, "fast" for looser ones, or "none".
  "vis": "{}",
  // Scales the work of the visibility search. Less is faster and looser, and never wrong.
  "vis_effort": {},
  // "all", or only what "visibility" or "collision" needs.
  "contents": "{}",
  // Lists every triangle from both sides, for a renderer that culls no back faces.
  "two_sided": {},
  // Subtracted from every coordinate, for a level that lies far from its own origin.
  "origin": [{}, {}, {}]
}}
)",
                     import.scale, kUpAxisNames[size_t(import.up)], import.mapUnits,
                     kUpAxisNames[size_t(import.mapUp)], import.flipWinding,
                     import.keepTextureCoordinates, compile.gap, compile.autoDetail,
                     compile.cellBudget, kVisibilityModeNames[size_t(compile.visibility)],
                     compile.visibilityEffort, kContentsNames[size_t(compile.contents)],
                     compile.twoSided, compile.origin.x, compile.origin.y, compile.origin.z);
}

}  // namespace warren

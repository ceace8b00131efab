#include "compiler/config/config.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "compiler/support/input_error.hpp"
#include "compiler/support/names.hpp"
#include "compiler/support/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace warren {
namespace {

using Json = nlohmann::json;

/// Empty if the settings are accepted.
std::string errorOf(std::string_view text) {
  try {
    parseConfig(text);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

void checkRefused(std::string_view text, std::string_view cause) {
  INFO(text << " gives: " << errorOf(text));
  CHECK(errorOf(text).find(cause) != std::string::npos);
}

Json schema() { return Json::parse(readBytes(WARREN_SOURCE_DIR "/schema/settings.schema.json")); }

/// Holds the parser to what the schema allows of one value. `wrap` makes a whole file of it.
void checkAgrees(const Json& rule, const std::function<Json(const Json&)>& wrap) {
  auto accepts = [&](const Json& value) { return errorOf(wrap(value).dump()).empty(); };
  INFO(rule.dump());
  const std::string type = rule.value("type", "");
  CHECK_FALSE(accepts(nullptr));
  CHECK(accepts(true) == (type == "boolean"));
  CHECK(accepts("any text") == (type == "string"));
  CHECK(accepts(Json::array()) == (type == "array"));
  for (const Json& choice : rule.value("enum", Json::array())) CHECK(accepts(choice));
  if (type != "number" && type != "integer") return;
  const double least = rule.at("minimum"), most = rule.at("maximum");
  CHECK(accepts(least));
  CHECK(accepts(most));
  CHECK_FALSE(accepts(type == "integer" ? least - 1 : least * 0.999));
  CHECK_FALSE(accepts(type == "integer" ? most + 1 : most * 1.001));
  CHECK(accepts(least + 0.5) == (type == "number"));
}

}  // namespace

TEST_CASE("every setting reaches its field", "[config]") {
  const auto [import, compile, allowances] = parseConfig(R"({
    "$schema": "settings.schema.json",  // A comment.
    "scale": 0.01, "up": "z", "flip_winding": true, "keep_texture_coordinates": true, /* Another. */
    "seeds": [[1, 2, 3], [4, 5, 6.5]], "gap": 0.01, "cell_budget": 300, "vis": "fast",
    "allow": ["open-sky", "door-closes-nothing:a:b"], "map_units": 40, "map_up": "y",
    "contents": ["collision", "visibility"],
    "vis_effort": 2, "auto_detail": false, "two_sided": true, "origin": [5000000.001, 0, -1],
    "rules": [{"object": "a*", "material": "b", "kind": "clip", "layers": [0, 31]},
              {"two_sided": true, "structure": true}]})");
  CHECK_FALSE(compile.autoDetail);
  CHECK(import.rules.at(1).isStructure == true);
  CHECK(import.scale == 0.01);
  CHECK(import.up == UpAxis::Z);
  CHECK(import.mapUnits == 40);
  CHECK(import.mapUp == UpAxis::Y);
  CHECK(import.flipWinding);
  CHECK(import.keepTextureCoordinates);
  CHECK(compile.seeds == std::vector<Vec3d>{{1, 2, 3}, {4, 5, 6.5}});
  CHECK(compile.gap == 0.01);
  CHECK(compile.cellBudget == 300);
  CHECK(compile.visibility == VisibilityMode::Fast);
  CHECK(compile.visibilityEffort == 2);
  CHECK(compile.contents == (LevelContents::Visibility | LevelContents::Collision));
  CHECK(compile.twoSided);
  CHECK(compile.origin == Vec3d{5000000.001, 0, -1});
  REQUIRE(import.rules.size() == 2);
  CHECK(import.rules[0].object == "a*");
  CHECK(import.rules[0].material == "b");
  CHECK(import.rules[0].kind == SurfaceKind::Clip);
  CHECK(import.rules[0].layers == 0x80000001U);
  CHECK_FALSE(import.rules[0].twoSided.has_value());
  CHECK(import.rules[1].object == "*");
  CHECK(import.rules[1].twoSided == true);
  REQUIRE(allowances.size() == 2);
  CHECK(allowances[0].code == DiagnosticCode::OpenSky);
  CHECK(allowances[1].object == "a:b");
}

TEST_CASE("settings read the same however they were saved", "[config]") {
  using namespace std::string_view_literals;
  for (const std::string_view text :
       {"\xef\xbb\xbf{\"gap\":1}"sv, "// Old Mac line ends.\r{\"gap\":1}\r"sv,
        "\xff\xfe{\0\"\0g\0a\0p\0\"\0:\0001\0}\0"sv, "{\"gap\":1} // caf\xe9"sv})
    CHECK(parseConfig(text).compile.gap == 1);
}

TEST_CASE("a wrong setting is named, with the nearest right one", "[config]") {
  checkRefused(R"({"cellBudget": 1})", R"("cellBudget" is unknown; did you mean "cell_budget"?)");
  checkRefused(R"({"rules": [{"knid": "sky"}]})",
               R"("rules[0].knid" is unknown; did you mean "kind")");
  checkRefused(R"({"allow": ["open-ski"]})", R"(did you mean "open-sky"?)");
  checkRefused(R"({"contents": []})", "one name at least");
  checkRefused(R"({"contents": ["visibility", "colision"]})", R"(did you mean "collision"?)");
  checkRefused(R"({"vis": "fats"})", R"(did you mean "fast"?)");
  checkRefused(R"({"gap": "1"})", R"(gap must be a number from 0.0001 to 1, not "1")");
  checkRefused(R"({"seeds": [1, 2, 3]})", R"(seeds[0] must be a point)");
  checkRefused(R"({"origin": [1, 2]})", R"(origin must be a point)");
  checkRefused(R"({"rules": [{"layers": [1, 32]}]})", R"(rules[0].layers[1] must be)");
  checkRefused(R"({"rules": [{"object": "a"}]})", R"(rules[0] must be a rule that sets)");
  checkRefused(R"({"gap": 1, "rules": [{"kind": "sky"}], "gap": 1})", R"("gap" appears twice)");
  checkRefused(R"({"rules": [{"kind": "sky", "kind": "clip"}]})", R"("kind" appears twice)");
  checkRefused("[]", "must be an object");
  checkRefused("{\n\"gap\": 1,\n}", "line 3");
  checkRefused(R"({"scale": 1e999})", "1e999");
  checkRefused("", "empty");
  checkRefused(std::string(100'000, '[') + std::string(100'000, ']'), "nested");
}

TEST_CASE("an error in a settings file names the file", "[config]") {
  const TempFolder folder;
  CHECK(readConfig(folder.write("good.json", R"({"scale": 2})")).import.scale == 2);
  for (const auto& file : {folder.write("bad.json", "{"), folder.path() / "absent.json"}) {
    try {
      readConfig(file);
      FAIL("it was accepted");
    } catch (const InputError& error) {
      CHECK(std::string_view(error.what()).starts_with(file.string()));
    }
  }
}

TEST_CASE("the schema has the keys and values of the printed defaults", "[config]") {
  CHECK(errorOf(defaultConfigText()).empty());
  Json properties = schema()["properties"];
  properties.erase("$schema");
  Json defaults;
  for (const auto& entry : properties.items()) defaults[entry.key()] = entry.value().at("default");
  CHECK(defaults == Json::parse(defaultConfigText(), nullptr, true, true));
}

TEST_CASE("the manual has every setting, with its flag and its default", "[config]") {
  const std::string manual = readBytes(WARREN_SOURCE_DIR "/docs/settings.md");
  Config defaults;
  for (const Setting& setting : settingsOf(defaults)) {
    const std::string_view lastFlag = setting.flag.substr(setting.flag.find('!') + 1);
    const std::string flagCell = lastFlag.empty() ? "" : fmt::format("`{}` ", lastFlag);
    const bool isNumber = setting.field.form == "N";
    const std::string row = fmt::format("| `{0}` | {1}| {3}{2}{3} |", setting.key, flagCell,
                                        setting.field.json, isNumber ? "" : "`");
    INFO(row);
    CHECK(manual.find(row) != std::string::npos);
  }
}

TEST_CASE("the manual lists the diagnostics of the table, each with its severity", "[config]") {
  std::set<std::string> inTable;
  for (const DiagnosticInfo& info : kDiagnostics) {
    REQUIRE(&kDiagnostics.at(size_t(info.code)) == &info);
    const char* severity = info.severity == Severity::Note      ? "note"
                           : info.severity == Severity::Warning ? "warning"
                                                                : "error";
    inTable.insert(fmt::format("| `{}` | {} ", info.name, severity));
  }

  const std::string manual = readBytes(WARREN_SOURCE_DIR "/docs/command-line.md");
  std::string_view rows = std::string_view(manual).substr(manual.find("| Code | Severity |"));
  std::set<std::string> inManual;
  for (std::string_view row = takeLine(rows); !row.empty(); row = takeLine(rows))
    if (row.starts_with("| `"))
      inManual.emplace(row.substr(0, row.find('|', row.find('|', 1) + 1)));
  CHECK(inManual == inTable);
}

TEST_CASE("the schema allows what the parser allows", "[config]") {
  const Json document = schema();
  const Json& keys = document["properties"];
  const Json& ruleKeys = document["definitions"]["rule"]["properties"];
  auto inRule = [](const std::string& key, const Json& value) {
    Json rule = {{"kind", "sky"}};
    rule[key] = value;
    return Json{{"rules", Json::array({rule})}};
  };
  for (const auto& entry : keys.items())
    checkAgrees(entry.value(), [&](const Json& value) { return Json{{entry.key(), value}}; });
  for (const auto& entry : ruleKeys.items())
    checkAgrees(entry.value(), [&](const Json& value) { return inRule(entry.key(), value); });
  checkAgrees(ruleKeys["layers"]["items"],
              [&](const Json& value) { return inRule("layers", Json::array({value})); });
  CHECK(keys["up"]["enum"] == Json(kUpAxisNames));
  CHECK(keys["vis"]["enum"] == Json(kVisibilityModeNames));
  CHECK(ruleKeys["kind"]["enum"] == Json(kSurfaceKindNames));
}

}  // namespace warren

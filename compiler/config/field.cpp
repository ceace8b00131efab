#include "compiler/config/field.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/support/names.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

using FlagWords = std::span<const std::string>;

template <class T>
T parseNumber(std::string_view text, Range<T> range) {
  if (const auto number = toNumber<T>(text); number && range.contains(*number)) return *number;
  throw InputError("\"{}\" is not a number from {} to {}", text, range.least, range.most);
}

uint32_t readLayers(const JsonValue& bits) {
  uint32_t layers = 0;
  for (const JsonValue& bit : bits.entries()) layers |= 1U << bit.wholeNumber(0, 31);
  return layers;
}

Rule readRule(const JsonValue& entry) {
  constexpr auto kKeys = std::to_array<std::string_view>(
      {"object", "material", "kind", "layers", "two_sided", "structure"});
  Rule rule;
  for (const auto& [place, value] : entry.members(kKeys)) {
    const std::string_view key = kKeys[place];
    if (key == "object") rule.object = value.text();
    if (key == "material") rule.material = value.text();
    if (key == "kind") rule.kind = SurfaceKind(value.choice(kSurfaceKindNames));
    if (key == "layers") rule.layers = readLayers(value);
    if (key == "two_sided") rule.twoSided = value.flag();
    if (key == "structure") rule.isStructure = value.flag();
  }
  if (!rule.kind && !rule.layers && !rule.twoSided && !rule.isStructure)
    throw entry.mustBe(R"(a rule that sets "kind", "layers", "two_sided" or "structure")");
  return rule;
}

Allowance readAllowance(const JsonValue& entry) {
  const std::string_view text = entry.text();
  try {
    return parseAllowance(text);
  } catch (const InputError& error) {
    throw entry.error(fmt::format("is wrong: {}", error.what()));
  }
}

LevelContents parseContents(std::string_view names) {
  std::optional<LevelContents> contents;
  for (size_t start = 0; start <= names.size();) {
    const size_t end = std::min(names.find(',', start), names.size());
    const std::string_view word = trimmed(names.substr(start, end - start));
    const auto name = std::ranges::find(kContentsNames, lowerCase(word));
    if (name == kContentsNames.end())
      throw InputError("\"{}\" is not one of {}", word, fmt::join(kContentsNames, "|"));
    const LevelContents named = kNamedContents[size_t(name - kContentsNames.begin())];
    contents = contents.value_or(named) | named;
    start = end + 1;
  }
  return *contents;
}

LevelContents readContents(const JsonValue& value) {
  auto named = [](const JsonValue& name) { return kNamedContents[name.choice(kContentsNames)]; };
  if (!value.isList()) return named(value);
  if (value.size() == 0) throw value.mustBe("a list of one name at least");
  LevelContents contents = named(value.at(0));
  for (const JsonValue& name : value.entries()) contents = contents | named(name);
  return contents;
}

/// A list that starts empty, and whose entries in a file are each read by `readEntry`.
template <class T, class ReadEntry>
Field listField(std::vector<T>& variable, ReadEntry readEntry) {
  auto readJson = [&variable, readEntry](const JsonValue& list) {
    std::ranges::transform(list.entries(), back_inserter(variable), readEntry);
  };
  return {.json = "[]", .readJson = readJson, .isList = true};
}

}  // namespace

Field switchField(bool& variable) {
  return {.json = fmt::to_string(variable),
          .readJson = [&variable](const JsonValue& value) { variable = value.flag(); },
          .onOrOff = &variable};
}

Field numberField(double& variable, Range<double> range) {
  return {fmt::to_string(variable),
          [&variable, range](const JsonValue& value) {
            variable = value.number(range.least, range.most);
          },
          "N", [&variable, range](FlagWords words) { variable = parseNumber(words[0], range); },
          fmt::to_string(variable)};
}

Field numberField(uint32_t& variable, Range<uint32_t> range) {
  return {fmt::to_string(variable),
          [&variable, range](const JsonValue& value) {
            variable = value.wholeNumber(range.least, range.most);
          },
          "N", [&variable, range](FlagWords words) { variable = parseNumber(words[0], range); },
          fmt::to_string(variable)};
}

Field pointField(Vec3d& variable) {
  return {fmt::format("[{}, {}, {}]", variable.x, variable.y, variable.z),
          [&variable](const JsonValue& value) { variable = value.point(); }, "X,Y,Z",
          [&variable](FlagWords words) { variable = parsePoint(words[0]); }};
}

Field pointsField(std::vector<Vec3d>& variable) {
  Field field = listField(variable, &JsonValue::point);
  field.form = "X,Y,Z";
  field.readFlag = [&variable](FlagWords words) {
    variable.clear();
    std::ranges::transform(words, back_inserter(variable), parsePoint);
  };
  return field;
}

Field allowancesField(std::vector<Allowance>& variable) {
  Field field = listField(variable, readAllowance);
  field.form = "CODE[:OBJECT]";
  field.readFlag = [&variable](FlagWords words) {
    std::ranges::transform(words, back_inserter(variable), parseAllowance);
  };
  return field;
}

Field contentsField(LevelContents& variable) {
  return {fmt::format("\"{}\"", nameOf(variable)),
          [&variable](const JsonValue& value) { variable = readContents(value); },
          "all|visibility,collision",
          [&variable](FlagWords words) { variable = parseContents(words[0]); },
          std::string(nameOf(variable))};
}

Field foldersField(std::vector<std::filesystem::path>& variable) {
  Field field =
      listField(variable, [](const JsonValue& entry) { return pathFromUtf8(entry.text()); });
  field.form = "FOLDER";
  field.readFlag = [&variable](FlagWords words) {
    std::ranges::transform(words, inserter(variable, variable.begin()), pathFromUtf8);
  };
  return field;
}

Field rulesField(std::vector<Rule>& variable) { return listField(variable, readRule); }

Field choiceField(size_t chosen, std::span<const std::string_view> names,
                  const std::function<void(size_t)>& set) {
  const std::string form = fmt::to_string(fmt::join(names, "|"));
  auto readJson = [=](const JsonValue& value) { set(value.choice(names)); };
  auto readFlag = [=](FlagWords words) {
    const auto name = std::ranges::find(names, lowerCase(words[0]));
    if (name == names.end()) throw InputError("\"{}\" is not one of {}", words[0], form);
    set(size_t(name - names.begin()));
  };
  return {fmt::format("\"{}\"", names[chosen]), readJson, form, readFlag,
          std::string(names[chosen])};
}

Vec3d parsePoint(std::string_view text) {
  Vec3d point;
  std::string_view rest = text;
  for (int axis = 0; axis < 3; ++axis) {
    const size_t end = axis < 2 ? std::min(rest.find(','), rest.size()) : rest.size();
    point[axis] = toNumber<double>(trimmed(rest.substr(0, end))).value_or(NAN);
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  if (!isFinite(point)) throw InputError("\"{}\" is not a point such as 1,2.5,-3", text);
  return point;
}

}  // namespace warren

#include "compiler/import/attributes.hpp"

#include <algorithm>

#include "compiler/support/input_error.hpp"
#include "compiler/support/names.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

constexpr std::string_view kKind = "warren_kind", kLayers = "warren_layers",
                           kTwoSided = "warren_two_sided", kStructure = "warren_structure",
                           kSeed = "warren_seed";
constexpr std::array kKnownProperties = {kKind, kLayers, kTwoSided, kStructure, kSeed};

using PropertyEntry = Properties::value_type;

InputError badValue(const PropertyOwner& owner, const PropertyEntry& property,
                    std::string_view advice) {
  return InputError("the {} \"{}\" has {} = \"{}\"; {}", owner.noun, owner.name, property.first,
                    property.second, advice);
}

/// The place among `choices` of the property's value, in any case.
size_t choiceOf(const PropertyOwner& owner, const PropertyEntry& property,
                std::span<const std::string_view> choices) {
  const std::string value = lowerCase(trimmed(property.second));
  const auto found = std::ranges::find(choices, value);
  if (found != choices.end()) return size_t(found - choices.begin());
  throw badValue(owner, property,
                 fmt::format("did you mean \"{}\"? The choices are {}", nearestWord(value, choices),
                             fmt::join(choices, ", ")));
}

/// Many tools have no boolean property, and their users type a number.
bool flagOf(const PropertyOwner& owner, const PropertyEntry& property) {
  constexpr std::array<std::string_view, 2> kFlags = {"false", "true"};
  const auto number = toNumber<double>(trimmed(property.second));
  return number == 1 || (number != 0 && choiceOf(owner, property, kFlags) == 1);
}

uint32_t layersOf(const PropertyOwner& owner, const PropertyEntry& property) {
  std::string list = property.second;
  std::ranges::replace_if(
      list, [](char c) { return c == '[' || c == ',' || c == ']'; }, ' ');
  uint32_t layers = 0;
  for (std::string_view rest = trimmed(list); !rest.empty();) {
    const double bit = toNumber<double>(takeWord(rest)).value_or(-1);
    if (bit < 0 || bit > 31 || bit != std::floor(bit))
      throw badValue(owner, property, "give bit numbers from 0 to 31, such as \"0, 3\"");
    layers |= 1U << int(bit);
  }
  return layers;
}

/// Whether `name` starts with all of `word`, in any case. A word ends before what is no letter, or
/// where a capital follows a small letter, as in "SpawnPoint".
bool startsWithWord(std::string_view name, std::string_view word) {
  if (lowerCase(name.substr(0, word.size())) != word) return false;
  if (name.size() == word.size()) return true;
  auto isSmall = [](char c) { return 'a' <= c && c <= 'z'; };
  auto isCapital = [](char c) { return 'A' <= c && c <= 'Z'; };
  const char next = name[word.size()];
  return isCapital(next) ? isSmall(name[word.size() - 1]) : !isSmall(next);
}

bool hasSeedName(std::string_view name) {
  return startsWithWord(name, "spawn") || startsWithWord(name, "info_player");
}

/// Whether a node has a property that is not just meant for the surfaces under it.
bool hasOwnUse(const Model::Node& node) {
  return std::ranges::any_of(node.properties, [](const PropertyEntry& property) {
    return property.first == kSeed || !property.first.starts_with("warren_");
  });
}

}  // namespace

Attributes attributesOf(const Properties& properties, const PropertyOwner& owner,
                        std::vector<Diagnostic>& unknown) {
  Attributes attributes;
  for (const PropertyEntry& property : properties) {
    const std::string& key = property.first;
    if (key == kKind) {
      attributes.kind = SurfaceKind(choiceOf(owner, property, kSurfaceKindNames));
    } else if (key == kLayers) {
      attributes.layers = layersOf(owner, property);
    } else if (key == kTwoSided) {
      attributes.twoSided = flagOf(owner, property);
    } else if (key == kStructure) {
      attributes.isStructure = flagOf(owner, property);
    } else if (key != kSeed && matchesPattern("warren_*", key)) {
      unknown.push_back({DiagnosticCode::UnknownProperty,
                         fmt::format("the property {} of \"{}\" means nothing; did you mean {}?",
                                     key, owner.name, nearestWord(key, kKnownProperties)),
                         std::string(owner.name)});
    }
  }
  return attributes;
}

std::vector<bool> findMarkers(const Model& model) {
  std::vector<bool> isMarker(model.nodes.size());
  std::vector<bool> holdsSpawnPoint(model.nodes.size());
  // Children come after their parents, so this meets them first.
  for (size_t index = model.nodes.size(); index-- > 0;) {
    const Model::Node& node = model.nodes[index];
    const bool isGroup = node.role == Model::Role::Group;
    const bool isEmpty = node.role == Model::Role::Empty;
    const bool isSpawnPoint = (isEmpty || isGroup) && hasSeedName(node.name);
    // A group such as "SpawnPoints" only gathers the real ones, and may stand anywhere.
    const bool isWantedGroup =
        isGroup && (hasOwnUse(node) || (isSpawnPoint && !holdsSpawnPoint[index]));
    isMarker[index] = !node.name.empty() && (isEmpty || isWantedGroup);
    if (node.parent != kNone && (isSpawnPoint || holdsSpawnPoint[index]))
      holdsSpawnPoint[node.parent] = true;
  }
  return isMarker;
}

bool isSeed(const Model::Node& marker) {
  const auto property = marker.properties.find(std::string(kSeed));
  if (property != marker.properties.end()) return flagOf({"object", marker.name}, *property);
  return marker.isSeed || (marker.light.empty() && hasSeedName(marker.name));
}

}  // namespace warren

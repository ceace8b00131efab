#include "compiler/import/engine_names.hpp"

#include "compiler/support/text.hpp"

namespace warren {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// Godot takes a word in any case, after a `$` anywhere or after a `-` or `_` at the end. It looks
/// past the number that an editor adds to a copy.
bool hasGodotSuffix(const std::string& lowerName, const std::string& word) {
  const std::string stem = lowerName.substr(0, lowerName.find_last_not_of("0123456789._ ") + 1);
  return stem.ends_with('-' + word) || stem.ends_with('_' + word) ||
         stem.find('$' + word) != std::string::npos;
}

/// Whether the name has `_lod` and a number above 0, followed by no letter.
bool isCoarserLevelOfDetail(std::string_view lowerName) {
  constexpr std::string_view kTag = "_lod";
  const size_t tag = lowerName.rfind(kTag);
  if (tag == std::string_view::npos) return false;
  const std::string_view rest = lowerName.substr(tag + kTag.size());
  const std::string_view number = rest.substr(0, rest.find_first_not_of(kDigits));
  const char next = number.size() < rest.size() ? rest[number.size()] : ' ';
  return toNumber<uint32_t>(number).value_or(0) > 0 && !('a' <= next && next <= 'z');
}

}  // namespace

std::optional<NameMeaning> meaningOfName(std::string_view name) {
  const std::string lowerName = lowerCase(name);
  if (hasGodotSuffix(lowerName, "noimp"))
    return NameMeaning{.kind = SurfaceKind::Ignored, .coversChildren = true, .dropsMarkers = true};
  if (hasGodotSuffix(lowerName, "navmesh")) return NameMeaning{SurfaceKind::Ignored};
  // Godot's occluders stop no body.
  if (hasGodotSuffix(lowerName, "occonly"))
    return NameMeaning{.kind = SurfaceKind::Occluder, .layers = 0};
  for (const char* word : {"colonly", "convcolonly"})
    if (hasGodotSuffix(lowerName, word)) return NameMeaning{SurfaceKind::Clip};
  for (const char* unrealPrefix : {"UCX_", "UBX_", "USP_", "UCP_"})
    if (name.starts_with(unrealPrefix)) return NameMeaning{SurfaceKind::Clip};
  if (isCoarserLevelOfDetail(lowerName))
    return NameMeaning{.kind = SurfaceKind::Decoration, .coversChildren = true};
  return std::nullopt;
}

}  // namespace warren

#include "compiler/import/map/textures.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/import/map/paletted.hpp"
#include "compiler/support/json_value.hpp"

namespace warren::map {
namespace {

/// The value is a number, the name of a flag, or a list of those. Flags that make no kind are
/// passed over.
std::optional<uint32_t> flagsIn(const Properties& members, const std::string& key,
                                std::span<const FlagConvention> conventions) {
  const auto member = members.find(key);
  if (member == members.end()) return std::nullopt;
  std::string list = lowerCase(member->second);
  std::ranges::replace_if(
      list, [](char c) { return c == '[' || c == ']' || c == ',' || c == '"'; }, ' ');
  uint32_t flags = 0;
  for (std::string_view rest = trimmed(list); !rest.empty();) {
    const std::string_view word = takeWord(rest);
    const auto named = std::ranges::find(conventions, word, &FlagConvention::name);
    flags |=
        named != conventions.end() ? named->bit : uint32_t(toNumber<int64_t>(word).value_or(0));
  }
  return flags;
}

}  // namespace

WalMetadata parseWalMetadata(const std::string& bytes) {
  const JsonValue json = JsonValue::parse(decodeText(bytes), JsonAuthor::Person);
  auto sideOf = [&](std::string_view key) {
    return json[key] ? std::optional(json[key].wholeNumber(1, kMaxImageSide)) : std::nullopt;
  };
  const Properties members = json.properties();
  const Game& game = conventionsOf(MapGame::Quake2);
  return {flagsIn(members, "contents", game.contentFlags),
          flagsIn(members, "flags", game.surfaceFlags), sideOf("width"), sideOf("height")};
}

Textures::Textures(const Game& game, GameFiles& files) : game_(game), files_(files) {
  if (game.textureFiles == TextureFiles::Scripts) shaders_ = readShaders(files);
}

Traits Textures::traitsOf(const Finish& finish) {
  const auto [entry, isNew] = known_.try_emplace(finish.texture);
  Known& known = entry->second;
  if (isNew) known.byName = traitsOfName(game_, finish.texture);
  // The games' own files do not tell a trigger, or every hint, from other undrawn textures.
  const Traits purpose = known.byName & (kTrigger | kAnyGuide);
  const Traits byFlags = traitsOfFlags(game_, finish.contentFlags, finish.surfaceFlags);
  if (game_.textureFiles == TextureFiles::Wals && finish.hasFlags()) return byFlags | purpose;
  if (!known.byDefault) known.byDefault = traitsInFiles(finish.texture).value_or(known.byName);
  return *known.byDefault | byFlags | purpose;
}

std::optional<Traits> Textures::traitsInFiles(const std::string& texture) {
  if (game_.textureFiles == TextureFiles::Wals) return traitsInWal(texture);
  const Shader* shader = findShader(shaders_, texture);
  return shader != nullptr ? std::optional(shader->traits) : std::nullopt;
}

std::optional<Traits> Textures::traitsInWal(const std::string& texture) {
  const std::string name = fmt::format("textures/{}.wal", texture);
  const std::optional<GameFile> walFile = files_.read(name);
  const std::optional<GameFile> metadataFile = files_.read(name + "_json");
  if (!walFile && !metadataFile) {
    missingWals_.insert(name);
    return std::nullopt;
  }
  const Wal wal = walFile ? walFile->parse(readWal) : Wal{};
  const WalMetadata metadata = metadataFile ? metadataFile->parse(parseWalMetadata) : WalMetadata{};
  return traitsOfFlags(game_, metadata.contentFlags.value_or(wal.contentFlags),
                       metadata.surfaceFlags.value_or(wal.surfaceFlags));
}

void Textures::reportMissing(std::vector<Diagnostic>& diagnostics) {
  auto warn = [&](std::string_view what) {
    diagnostics.push_back({DiagnosticCode::MissingGameFile,
                           fmt::format("{}, so names alone say what those textures are; give the "
                                       "game's folder with --game-folder",
                                       what)});
  };
  for (const std::string& name : missingWals_) files_.dependOnMissing(name);
  if (!missingWals_.empty()) warn(fmt::format("{} cannot be found", fmt::join(missingWals_, ", ")));
  if (game_.textureFiles == TextureFiles::Scripts && shaders_.empty()) {
    files_.dependOnMissing("scripts");
    warn("no scripts/*.shader can be found for its textures");
  }
}

}  // namespace warren::map

// What each of a map's textures stands for, by its name, its flags and the game's files.
#pragma once

#include <unordered_map>

#include "compiler/import/map/entity.hpp"
#include "compiler/import/map/games.hpp"
#include "compiler/import/map/shaders.hpp"

namespace warren::map {

/// What ericw-tools' .wal_json says of a texture, over its .wal or in place of one.
struct WalMetadata {
  std::optional<uint32_t> contentFlags{}, surfaceFlags{};
  std::optional<uint32_t> width{}, height{};
};

/// Throws an InputError.
WalMetadata parseWalMetadata(const std::string& bytes);

/// A file that is damaged throws an InputError, which names it.
class Textures {
 public:
  /// Both arguments must outlive it.
  Textures(const Game& game, GameFiles& files);

  Traits traitsOf(const Finish& finish);
  const Shaders& shaders() const { return shaders_; }

  /// Warns of the files that would have said what some textures are. Call it after the last side.
  void reportMissing(std::vector<Diagnostic>& diagnostics);

 private:
  struct Known {
    Traits byName = 0;
    std::optional<Traits> byDefault{};  ///< What a side has if it has no flags of its own.
  };

  std::optional<Traits> traitsInFiles(const std::string& texture);
  std::optional<Traits> traitsInWal(const std::string& texture);

  const Game& game_;
  GameFiles& files_;
  Shaders shaders_;
  std::unordered_map<std::string, Known> known_;
  std::set<std::string> missingWals_;
};

}  // namespace warren::map

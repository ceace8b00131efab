// Finding the files that a map needs, in the game's folders and in their archives.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "compiler/import/map/pak.hpp"
#include "compiler/import/map/zip.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"
#include "warren/compiler/import.hpp"

namespace warren::map {

struct GameFile {
  std::string name;  ///< How a message names it.
  std::string bytes;

  /// Calls `read` with the bytes, and adds the file's name to any InputError that it throws.
  template <class Read>
  auto parse(const Read& read) const {
    try {
      return read(bytes);
    } catch (const InputError& error) {
      throw InputError("{}: {}", name, error.what());
    }
  }
};

/// Names are UTF-8, may have been written on Windows, and match in any case, as in the games.
class GameFiles {
 public:
  /// Finds nothing.
  GameFiles() = default;
  /// Looks in `folders`, beside the map, in the folder above it, and in the one that holds `maps`.
  /// Throws an InputError if one of `folders` is not a folder.
  GameFiles(const std::filesystem::path& map, std::span<const std::filesystem::path> folders,
            LookupCallback onLookup);

  /// Also looks, last of all, in the folder of this name that lies beside the others.
  void addBaseFolder(std::string_view name);

  const std::filesystem::path& mapPath() const { return map_; }
  const LookupCallback& onLookup() const { return onLookup_; }

  /// A file that is in no archive. It is first looked for in `nearest`, unless that is empty.
  std::optional<std::filesystem::path> find(std::string_view name,
                                            const std::filesystem::path& nearest = {});

  /// These note the file as a dependency, and throw an InputError if it cannot be read.
  GameFile readPath(const std::filesystem::path& path);
  std::optional<GameFile> read(std::string_view name);
  /// Reads the files of a folder that have this extension: loose ones, and then those in a .pk3.
  void readEach(std::string_view folder, std::string_view extension,
                const std::function<void(const GameFile&)>& use);

  void dependOn(const std::filesystem::path& path) { dependencies_.insert(path); }
  /// Notes the place in which a missing file would most likely be put.
  void dependOnMissing(std::string_view name);
  const std::set<std::filesystem::path>& dependencies() const { return dependencies_; }

 private:
  /// A folder's entries, by their names in lower case.
  using Listing = std::map<std::string, std::filesystem::path>;

  /// Only one of its directories has entries.
  struct Archive {
    std::filesystem::path path;
    PakDirectory pak{};
    ZipDirectory zip{};
  };

  /// The files of a folder that have this extension, in a fixed order.
  std::vector<std::filesystem::path> list(std::string_view folder, std::string_view extension);
  /// The archives of all the folders. Where several have a file, the first counts.
  const std::vector<Archive>& archives();
  /// Tells `onLookup` of a path before it is looked at, so that a watcher misses no change to it.
  void announce(const std::filesystem::path& path) const;
  const Listing& listingOf(const std::filesystem::path& folder);
  std::optional<std::filesystem::path> descend(std::filesystem::path folder,
                                               const std::filesystem::path& name);
  GameFile readFromArchive(const Archive& archive, const std::string& name);

  LookupCallback onLookup_;
  std::filesystem::path map_;
  std::vector<std::filesystem::path> folders_;
  std::filesystem::path mainFolder_;
  std::map<std::filesystem::path, Listing> listings_;
  std::optional<std::vector<Archive>> archives_;
  std::set<std::filesystem::path> dependencies_;
};

}  // namespace warren::map

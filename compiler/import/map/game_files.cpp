#include "compiler/import/map/game_files.hpp"

#include <algorithm>
#include <fstream>

namespace warren::map {
namespace {

namespace fs = std::filesystem;

std::string withForwardSlashes(std::string_view name) {
  std::string spelled(name);
  std::ranges::replace(spelled, '\\', '/');
  return spelled;
}

bool isFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool isFolder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

}  // namespace

GameFiles::GameFiles(const fs::path& map, std::span<const fs::path> folders,
                     LookupCallback onLookup)
    : onLookup_(std::move(onLookup)) {
  auto add = [&](const fs::path& folder) {
    if (std::ranges::count(folders_, folder) == 0) folders_.push_back(folder);
  };
  for (const fs::path& folder : folders) {
    const fs::path whole = (fs::absolute(folder) / "").lexically_normal().parent_path();
    announce(whole);
    if (!isFolder(folder))
      throw InputError("the game folder \"{}\" does not exist", pathToUtf8(folder));
    add(whole);
  }
  map_ = fs::absolute(map).lexically_normal();
  mainFolder_ = map_.parent_path();
  add(mainFolder_);
  add(mainFolder_.parent_path());
  for (fs::path above = mainFolder_; above.has_relative_path(); above = above.parent_path()) {
    if (lowerCase(pathToUtf8(above.filename())) != "maps") continue;
    mainFolder_ = above.parent_path();
    add(mainFolder_);
    break;
  }
  if (!folders.empty()) mainFolder_ = folders_[0];
}

void GameFiles::addBaseFolder(std::string_view name) {
  if (name.empty() || folders_.empty()) return;
  // A folder is either a mod's, or the one that the game was installed in.
  for (const fs::path& holder : {mainFolder_.parent_path(), mainFolder_}) {
    const auto base = descend(holder, pathFromUtf8(name));
    if (base && std::ranges::count(folders_, *base) == 0) folders_.push_back(*base);
  }
}

void GameFiles::announce(const fs::path& path) const {
  if (onLookup_) onLookup_(path);
}

const GameFiles::Listing& GameFiles::listingOf(const fs::path& folder) {
  const auto [entry, isNew] = listings_.try_emplace(folder);
  if (!isNew) return entry->second;
  std::error_code error;
  for (fs::directory_iterator next(folder, error), end; !error && next != end;
       next.increment(error)) {
    // Of names that differ only in case the least is taken, since systems list them in any order.
    fs::path& known = entry->second[lowerCase(pathToUtf8(next->path().filename()))];
    if (known.empty() || next->path() < known) known = next->path();
  }
  return entry->second;
}

std::optional<fs::path> GameFiles::descend(fs::path folder, const fs::path& name) {
  for (const fs::path& part : name) {
    announce(folder / part);
    if (std::error_code ignored; fs::exists(folder / part, ignored)) {
      folder /= part;
      continue;
    }
    const Listing& listing = listingOf(folder);
    const auto entry = listing.find(lowerCase(pathToUtf8(part)));
    if (entry == listing.end()) return std::nullopt;
    folder = entry->second;
  }
  return folder;
}

std::optional<fs::path> GameFiles::find(std::string_view name, const fs::path& nearest) {
  if (folders_.empty()) return std::nullopt;
  fs::path wanted = pathFromUtf8(withForwardSlashes(name));
  if (wanted.is_absolute()) announce(wanted);
  if (wanted.is_absolute() && isFile(wanted)) return wanted;
  std::vector<fs::path> folders = folders_;
  if (!nearest.empty()) folders.insert(folders.begin(), nearest);
  for (const fs::path& folder : folders) {
    std::optional<fs::path> path = descend(folder, wanted.relative_path());
    if (path && isFile(*path)) return path;
  }
  return std::nullopt;
}

std::vector<fs::path> GameFiles::list(std::string_view folder, std::string_view extension) {
  std::vector<fs::path> files;
  for (const fs::path& holder : folders_) {
    const std::optional<fs::path> found = descend(holder, pathFromUtf8(folder));
    if (!found) continue;
    announce(*found / fmt::format("*{}", extension));
    for (const auto& [name, path] : listingOf(*found))
      if (name.ends_with(extension) && isFile(path)) files.push_back(path);
  }
  return files;
}

GameFile GameFiles::readPath(const fs::path& path) {
  announce(path);
  dependOn(path);
  try {
    return {pathToUtf8(path), readBytes(path)};
  } catch (const InputError& error) {
    throw InputError("{}: {}", pathToUtf8(path), error.what());
  }
}

std::optional<GameFile> GameFiles::read(std::string_view name) {
  if (const auto path = find(name)) return readPath(*path);
  const std::string key = lowerCase(withForwardSlashes(name));
  for (const Archive& archive : archives())
    if (archive.pak.contains(key) || archive.zip.contains(key))
      return readFromArchive(archive, key);
  return std::nullopt;
}

void GameFiles::readEach(std::string_view folder, std::string_view extension,
                         const std::function<void(const GameFile&)>& use) {
  for (const fs::path& path : list(folder, extension)) {
    // A file that is added to the folder would be read too.
    dependOn(path.parent_path());
    use(readPath(path));
  }
  const std::string pattern = fmt::format("{}/*{}", folder, extension);
  for (const Archive& archive : archives())
    for (const auto& [name, entry] : archive.zip)
      if (matchesPattern(pattern, name)) use(readFromArchive(archive, name));
}

const std::vector<GameFiles::Archive>& GameFiles::archives() {
  if (archives_) return *archives_;
  archives_.emplace();
  for (const std::string_view extension : {".pak", ".pk3"}) {
    for (const fs::path& path : list("", extension)) {
      Archive archive{path};
      std::ifstream stream(path, std::ios::binary);
      try {
        if (extension == ".pak")
          archive.pak = readPakDirectory(stream);
        else
          archive.zip = readZipDirectory(stream);
      } catch (const InputError& error) {
        throw InputError("{}: {}", pathToUtf8(path), error.what());
      }
      // Within a folder, pak1 overrides pak0.
      auto folderOf = [](const Archive& other) { return other.path.parent_path(); };
      const auto place = std::ranges::find(*archives_, path.parent_path(), folderOf);
      archives_->insert(place, std::move(archive));
    }
  }
  return *archives_;
}

GameFile GameFiles::readFromArchive(const Archive& archive, const std::string& name) {
  dependOn(archive.path);
  std::ifstream stream(archive.path, std::ios::binary);
  const std::string whole = fmt::format("{}: {}", pathToUtf8(archive.path), name);
  try {
    return {whole, archive.pak.empty() ? readZipEntry(stream, archive.zip.at(name))
                                       : readPakEntry(stream, archive.pak.at(name))};
  } catch (const InputError& error) {
    throw InputError("{}: {}", whole, error.what());
  }
}

void GameFiles::dependOnMissing(std::string_view name) {
  if (!folders_.empty())
    dependOn(mainFolder_ / pathFromUtf8(withForwardSlashes(name)).relative_path());
}

}  // namespace warren::map

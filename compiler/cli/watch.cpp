#include "compiler/cli/watch.hpp"

#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "compiler/support/text.hpp"

namespace warren {
namespace {

constexpr std::chrono::milliseconds kPollInterval{200};

/// A folder that is missing has none.
std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator next(folder, error), end; !error && next != end;
       next.increment(error))
    entries.push_back(next->path());
  return entries;
}

}  // namespace

void Watch::add(const std::filesystem::path& path) {
  const auto [folder, isNew] =
      namesInFolders_.try_emplace(path.has_parent_path() ? path.parent_path() : ".");
  folder->second.insert(lowerCase(pathToUtf8(path.filename())));
  if (!isNew) return;
  for (const std::filesystem::path& entry : entriesOf(folder->first)) stamp(entry, before_);
}

void Watch::stamp(const std::filesystem::path& path, Stamps& stamps) {
  std::error_code ignored;
  auto& [time, size] = stamps[path];
  if (std::filesystem::is_directory(path, ignored)) return;
  time = std::filesystem::last_write_time(path, ignored);
  size = std::filesystem::file_size(path, ignored);
}

bool Watch::isWatched(const std::filesystem::path& path) const {
  const std::set<std::string>& names = namesInFolders_.at(path.parent_path());
  return names.contains(lowerCase(pathToUtf8(path.filename()))) ||
         names.contains("*" + extensionOf(path));
}

Watch::Stamps Watch::poll() const {
  Stamps stamps;
  for (const auto& [folder, names] : namesInFolders_)
    for (const std::filesystem::path& entry : entriesOf(folder))
      if (isWatched(entry)) stamp(entry, stamps);
  return stamps;
}

void Watch::waitForChange() const {
  Stamps compiled = before_;
  std::erase_if(compiled, [&](const auto& entry) { return !isWatched(entry.first); });
  // An editor may take several steps to save, so a change must be seen twice.
  for (Stamps last = compiled;;) {
    std::this_thread::sleep_for(kPollInterval);
    Stamps now = poll();
    if (now != compiled && now == last) return;
    last = std::move(now);
  }
}

}  // namespace warren

// Waiting for the inputs of a compile to change.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace warren {

/// Polls names in folders, and so follows a file that is replaced, is missing at first, or lies on
/// a network. Other files in those folders, such as the outputs, are passed over.
class Watch {
 public:
  /// Call it before the file is looked for, so that no later change is missed. The name matches in
  /// any case, and one such as `*.pak` stands for every name with that extension.
  void add(const std::filesystem::path& path);

  /// Returns once a file differs from what it was when it was added, and has stopped changing.
  void waitForChange() const;

 private:
  /// Each entry's time and size. A folder has neither, since only its being there counts.
  using Stamps =
      std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, uintmax_t>>;

  static void stamp(const std::filesystem::path& path, Stamps& stamps);
  bool isWatched(const std::filesystem::path& path) const;
  Stamps poll() const;

  std::map<std::filesystem::path, std::set<std::string>> namesInFolders_;
  Stamps before_;  ///< All that each folder held when it was first named.
};

}  // namespace warren

#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace warren {

struct OutputFile {
  std::filesystem::path path;
  std::string_view bytes;
};

/// Writes every file beside its place, syncs it, and only then renames them all into place. So an
/// error, a full disk or Ctrl-C leaves all the old files whole. A file keeps its mode. A pipe, a
/// device or an open descriptor is written as it is. Throws an InputError that names the file.
void replaceFiles(std::span<const OutputFile> files);

/// Throws an InputError if `output` is one of `others`, is a folder, or has no folder that takes
/// it.
void checkOutputPath(const std::filesystem::path& output,
                     std::span<const std::filesystem::path> others);

}  // namespace warren

// The tool's commands. Each throws an InputError for bad input or a failed write.
#pragma once

#include <filesystem>
#include <iosfwd>

#include "compiler/config/config.hpp"
#include "warren/compiler/report.hpp"
#include "warren/level.hpp"

namespace warren {

enum class ExitStatus { Done = 0, Failed = 1, WrongUsage = 2, Leaked = 3 };

/// Runs a command. If that throws, it tells the cause and gives ExitStatus::Failed.
ExitStatus runAndTellErrors(const std::function<ExitStatus()>& command);

/// An empty path means that the file is not wanted.
struct CompileJob {
  std::vector<std::filesystem::path> meshes;
  std::filesystem::path configFile, output, report, depfile, leaks, mapMesh;
  Config config;
  LookupCallback onLookup;
  ProgressCallback onProgress;  ///< If it is set, the terminal shows no progress.
  /// Gives the bytes of `leaks`. It is a member so that a page, which has no use for pictures,
  /// does not download the code that draws them.
  std::string (*pictureLeaks)(const CompileJob&, const Level&, const Report&) = nullptr;
  bool requireSealed = false;
  bool warningsAsErrors = false;
  bool quiet = false;
};

ExitStatus runCompile(const CompileJob& job);

Level openLevel(const std::filesystem::path& path);

/// Throws an InputError, which names `use`, unless the level holds that part, or all parts.
void requireContents(const Level& level, LevelContents part, std::string_view use);

/// A longer line of a query gets an error, and takes no more memory than this.
inline constexpr size_t kMaxQueryBytes = 65536;

/// Answers each line of `questions` before it reads the next.
ExitStatus answerQueries(const Level& level, std::istream& questions, std::ostream& answers);

}  // namespace warren

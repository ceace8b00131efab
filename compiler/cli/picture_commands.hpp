// The commands that show a level. Each throws an InputError for bad input or a failed write.
#pragma once

#include <optional>

#include "compiler/cli/commands.hpp"

namespace warren {

/// A level does not record how its source was scaled and turned, so the job says it again.
struct ExportJob {
  std::filesystem::path level{}, output{};
  Config config{};
  std::filesystem::path configFile{};
  std::optional<uint32_t> storey{};
  std::optional<Vec3d> viewer{};
};

void runExport(const ExportJob& job);

struct PlanJob {
  std::filesystem::path output{}, report{};
  std::optional<uint32_t> storey{};
  std::optional<Vec3d> viewer{};
};

void runPlan(const std::filesystem::path& levelFile, const PlanJob& job);

/// The bytes of the file that `job.leaks` names.
std::string pictureOfLeaks(const CompileJob& job, const Level& level, const Report& report);

}  // namespace warren

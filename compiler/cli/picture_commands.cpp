#include "compiler/cli/picture_commands.hpp"

#include <fmt/ranges.h>

#include "compiler/cli/json_output.hpp"
#include "compiler/cli/output_file.hpp"
#include "compiler/cli/terminal.hpp"
#include "compiler/export/map_files.hpp"
#include "compiler/export/overlay.hpp"
#include "compiler/export/plan.hpp"
#include "compiler/export/selection.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

namespace fs = std::filesystem;

void writeOutput(const fs::path& output, std::string_view bytes, std::vector<fs::path> inputs) {
  std::erase(inputs, fs::path());
  checkOutputPath(output, inputs);
  replaceFiles(std::array{OutputFile{output, bytes}});
}

std::string bytesOf(const Overlay& overlay, const fs::path& file, const ImportSettings& source) {
  return extensionOf(file) == ".obj" ? objText(overlay, source) : glbBytes(overlay, source);
}

Vec3d toPoint(const Json& list) { return {list.at(0), list.at(1), list.at(2)}; }

std::vector<Vec3d> toPoints(const Json& lists) {
  std::vector<Vec3d> points;
  std::ranges::transform(lists, back_inserter(points), toPoint);
  return points;
}

std::vector<Leak> readLeaks(const fs::path& reportFile) try {
  const Json report = Json::parse(decodeText(readBytes(reportFile)));
  std::vector<Leak> leaks;
  for (const Json& leak : report.at("leaks"))
    leaks.push_back({toPoint(leak.at("position")), leak.at("area"), toPoints(leak.at("outline")),
                     leak.at("objects"), toPoints(leak.at("path"))});
  return leaks;
} catch (const Json::exception& error) {
  throw InputError("{}: not a report from warren compile: {}", pathToUtf8(reportFile),
                   jsonProblem(error));
} catch (const InputError& error) {
  throw InputError("{}: {}", pathToUtf8(reportFile), error.what());
}

}  // namespace

void runExport(const ExportJob& job) {
  const ImportSettings& source = job.config.import;
  const Level level = openLevel(job.level);
  requireContents(level, job.storey ? LevelContents::All : LevelContents::Visibility,
                  "this export");
  const bool isPortalFile = extensionOf(job.output) == ".prt";
  if (isPortalFile && (job.storey || job.viewer))
    throw InputError("a .prt holds every portal; --storey and --from need a .glb or an .obj");
  writeOutput(job.output,
              isPortalFile
                  ? portalFileText(level, source)
                  : bytesOf(overlayOfCells(level, selectCells(level, job.storey, job.viewer)),
                            job.output, source),
              {job.level, job.configFile});
}

void runPlan(const fs::path& levelFile, const PlanJob& job) {
  const Level level = openLevel(levelFile);
  requireContents(level, LevelContents::All, "a plan");
  PlanOptions options{pathToUtf8(levelFile.stem()), job.storey, job.viewer};
  if (!job.report.empty()) options.leaks = readLeaks(job.report);
  const Plan plan = drawPlan(level, options);
  writeOutput(job.output, plan.svg, {levelFile, job.report});
  tell(fmt::format("{}: storey {} of {}; floors at y = {}", pathToUtf8(job.output), plan.storey,
                   plan.floors.size(), fmt::join(plan.floors, ", ")));
}

std::string pictureOfLeaks(const CompileJob& job, const Level& level, const Report& report) {
  if (extensionOf(job.leaks) == ".pts") return pointFileText(report, job.config.import);
  if (extensionOf(job.leaks) == ".svg")
    return drawPlan(level, {.title = pathToUtf8(job.output.stem()), .leaks = report.leaks}).svg;
  return bytesOf(overlayOfLeaks(report, level.info().origin), job.leaks, job.config.import);
}

}  // namespace warren

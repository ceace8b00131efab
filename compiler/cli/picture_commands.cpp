#include "compiler/cli/picture_commands.hpp"

#include <fmt/ranges.h>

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

std::vector<Vec3d> readPoints(const JsonValue& list) {
  std::vector<Vec3d> points;
  std::ranges::transform(list.entries(), back_inserter(points), &JsonValue::point);
  return points;
}

Leak readLeak(const JsonValue& leak) {
  std::vector<std::string> objects;
  for (const JsonValue& name : leak["objects"].entries()) objects.emplace_back(name.text());
  return {leak["position"].point(), leak["area"].number(), readPoints(leak["outline"]),
          std::move(objects), readPoints(leak["path"])};
}

std::vector<Leak> readLeaks(const fs::path& reportFile) try {
  const JsonValue report = JsonValue::parse(decodeText(readBytes(reportFile)), JsonAuthor::Person);
  if (!report["leaks"]) throw InputError("it is not a report from warren compile");
  std::vector<Leak> leaks;
  std::ranges::transform(report["leaks"].entries(), back_inserter(leaks), readLeak);
  return leaks;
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

#include <fmt/ranges.h>

#include "compiler/cli/commands.hpp"
#include "compiler/cli/depfile.hpp"
#include "compiler/cli/json_output.hpp"
#include "compiler/cli/output_file.hpp"
#include "compiler/cli/refusals.hpp"
#include "compiler/cli/terminal.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"
#include "warren/compiler/compile.hpp"

namespace warren {
namespace {

using Paths = std::vector<std::filesystem::path>;

void checkOutputs(const CompileJob& job, Paths taken) {
  if (!job.configFile.empty()) taken.push_back(job.configFile);
  for (const auto& output : {job.output, job.report, job.depfile, job.leaks, job.mapMesh}) {
    if (output.empty()) continue;
    checkOutputPath(output, taken);
    taken.push_back(output);
  }
}

/// The depfile's text, or nothing if none is wanted.
std::string depfileFor(const CompileJob& job, Paths dependencies) {
  if (job.depfile.empty()) return {};
  if (!job.configFile.empty()) dependencies.push_back(job.configFile);
  return depfileText(job.output, dependencies);
}

/// What the import gives for the outputs, beside the scene.
struct ImportedFiles {
  std::string depfile, mapMesh;
};

/// The report also gets the importer's diagnostics and time. Whatever is wrong with the outputs or
/// the depfile is found before the compile, which may be long.
Compilation importAndCompile(const CompileJob& job, ImportedFiles& imported) {
  ProgressDisplay display;
  const ProgressCallback show = [&](std::string_view stage, double done) {
    if (job.onProgress) return job.onProgress(stage, done);
    if (!job.quiet) display.show(stage, done);
    return true;
  };
  const auto start = std::chrono::steady_clock::now();
  ImportSettings settings = job.config.import;
  if (!job.mapMesh.empty()) {
    settings.mapMesh = job.config.compile;
    settings.keepTextureCoordinates = true;
  }
  Result<Import> import = importScene(job.meshes, settings, show, job.onLookup);
  if (!import) throw InputError("{}", import.error().message);
  const std::chrono::duration<double> importTime = std::chrono::steady_clock::now() - start;
  if (const auto distant = checkOrigin(import->scene, job.config.compile.origin))
    import->diagnostics.push_back(*distant);
  refuseLosses(import->diagnostics, job.config.allowances);
  checkOutputs(job, import->dependencies);
  imported = {depfileFor(job, import->dependencies), std::move(import->mesh)};

  Result<Compilation> result = compile(std::move(import->scene), job.config.compile, show);
  if (!result) {
    std::vector<std::string> names;
    std::ranges::transform(job.meshes, back_inserter(names), pathToUtf8);
    throw InputError("{}: {}", fmt::join(names, ", "), result.error().message);
  }
  Report& report = result->report;
  report.stages.insert(report.stages.begin(), {"import", importTime.count()});
  report.diagnostics.insert(report.diagnostics.begin(), import->diagnostics.begin(),
                            import->diagnostics.end());
  return *std::move(result);
}

ExitStatus verdictOn(const CompileJob& job, const LevelInfo& info, const Report& report) {
  if (job.requireSealed && !info.sealed) return ExitStatus::Leaked;
  const bool hasWarning =
      std::ranges::count(report.diagnostics, Severity::Warning, &Diagnostic::severity) > 0;
  return job.warningsAsErrors && hasWarning ? ExitStatus::Failed : ExitStatus::Done;
}

void tellOutcome(const CompileJob& job, ExitStatus status, const LevelInfo& info,
                 const Report& report) {
  const bool isMap = extensionOf(job.meshes[0]) == ".map";
  if (!job.quiet || status != ExitStatus::Done)
    tellFindings(report, isMap ? &job.config.import : nullptr);
  const bool hasStraySeed =
      std::ranges::count(report.diagnostics, DiagnosticCode::SeedOutside, &Diagnostic::code) > 0;
  if (status == ExitStatus::Leaked && report.leaks.empty() && hasStraySeed)
    tell("no hole was found; only the seeds that hang outside unseal the level");
  else if (status == ExitStatus::Leaked && report.leaks.empty())
    tell("no room was found to trace the holes from; give a point in one with --seed=X,Y,Z");
  else if (status == ExitStatus::Leaked && job.leaks.empty())
    tell(isMap ? "to see the way out, add --leaks leak.pts and load that point file in the editor"
               : "to see the holes, add --leaks holes.glb and import that file into the modelling "
                 "tool");
  if (status == ExitStatus::Leaked && !report.leaks.empty() && !report.isOpenToSky)
    tell("if a hole is only a doorway, the real one lies beyond it; give a --seed there too");
  if (status == ExitStatus::Failed)
    tell("to accept a warning, add --allow CODE or --allow CODE:OBJECT");
  const std::string output = pathToUtf8(job.output);
  if (status != ExitStatus::Done)
    return tell(fmt::format(
        "warren: {} was not written: {}", output,
        status == ExitStatus::Leaked ? "the level is not sealed" : "warnings count as errors"));
  if (job.quiet) return;
  tell(fmt::format("{}: {} triangles, {} cells, {} portals, {}", output, info.triangles, info.cells,
                   info.portals, info.sealed ? "sealed" : "not sealed"));
  if (const VisibilityReport& seen = report.visibility; info.hasPvs)
    tell(
        fmt::format("a cell lists {:.1f}% of the level on average, and {:.1f}% at worst, near "
                    "({:.1f}, {:.1f}, {:.1f})",
                    100 * seen.meanShare, 100 * seen.worstShare, seen.worstPosition.x,
                    seen.worstPosition.y, seen.worstPosition.z));
}

}  // namespace

ExitStatus runCompile(const CompileJob& job) {
  checkOutputs(job, job.meshes);
  if (extensionOf(job.leaks) == ".svg" && job.config.compile.contents != LevelContents::All)
    throw InputError("a plan of the leaks needs --contents all; write them as a mesh instead");
  if (const std::string extension = extensionOf(job.output);
      extension == ".glb" || extension == ".gltf")
    throw InputError(
        "{}: -o names the level, such as a.wrn; to get a .map's glTF too, add --mesh a.glb",
        pathToUtf8(job.output));
  ImportedFiles imported;
  auto [bytes, report] = importAndCompile(job, imported);
  const std::vector<Diagnostic> allowed = takeAllowed(report.diagnostics, job.config.allowances);
  const Result<Level> level = Level::view(bytes);
  if (!level) throw InputError("the compiled level does not load: {}", level.error().message);
  const ExitStatus status = verdictOn(job, level->info(), report);

  std::vector<OutputFile> files;
  std::string json;
  if (!job.report.empty()) {
    json = reportJson(*level, report, allowed);
    files.push_back({job.report, json});
  }
  std::string holes;
  if (!job.leaks.empty()) {
    holes = job.pictureLeaks(job, *level, report);
    files.push_back({job.leaks, holes});
  }
  if (status == ExitStatus::Done && !job.depfile.empty())
    files.push_back({job.depfile, imported.depfile});
  if (status == ExitStatus::Done && !job.mapMesh.empty())
    files.push_back({job.mapMesh, imported.mapMesh});
  if (status == ExitStatus::Done)
    files.push_back({job.output, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}});
  replaceFiles(files);
  tellOutcome(job, status, level->info(), report);
  return status;
}

}  // namespace warren

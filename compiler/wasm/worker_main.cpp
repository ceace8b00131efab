// The compile command alone, for a page's worker, whose files are in memory.
// Its arguments are the settings, the level, the report, a .map's mesh or "", and then the meshes.
#include <span>

#include "compiler/cli/commands.hpp"

extern "C" void tellProgress(const char* stage, size_t size, double done);

namespace warren {
namespace {

ExitStatus compileInWorker(std::span<char*> arguments) {
  CompileJob job;
  job.config = readConfig(arguments[0]);
  job.output = arguments[1];
  job.report = arguments[2];
  job.mapMesh = arguments[3];
  job.meshes.assign(arguments.begin() + 4, arguments.end());
  job.quiet = true;
  job.onProgress = [](std::string_view stage, double done) {
    tellProgress(stage.data(), stage.size(), done);
    return true;
  };
  return runCompile(job);
}

}  // namespace
}  // namespace warren

int main(int argc, char** argv) {
  const std::span arguments(argv + 1, argv + argc);
  return int(warren::runAndTellErrors([&] { return warren::compileInWorker(arguments); }));
}

// Stands in for the compiler library on Windows, by asking compile_server.cpp.
#include "tests/windows/wire.hpp"

namespace warren {

Result<Compilation> compile(const Scene& scene, const CompileSettings& settings,
                            const ProgressCallback& /*onProgress*/) {
  test::Sender send(stdout);
  test::Receiver receive(stdin);
  Scene sentScene = scene;
  CompileSettings sentSettings = settings;
  send(sentScene, sentSettings);

  Compilation compilation;
  Error error;
  receive(compilation, error);
  if (compilation.level.empty()) return error;
  return compilation;
}

}  // namespace warren

// A .map, through to the scene that it makes, and now and then to its mesh.
#include "compiler/import/map/map.hpp"
#include "tests/fuzz/placed_model.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace warren;
  ImportSettings settings = fuzzSettings(true);
  if (size % 8 == 0) {
    settings.mapMesh.emplace();
    // This spares the compile of the hull, which has a fuzzer of its own.
    settings.flipWinding = true;
  }
  map::GameFiles noFiles;
  try {
    checkPlacing(readMap(decodeText(std::string(data, data + size)), settings, noFiles).model,
                 settings);
  } catch (const InputError& error) {
    validUtf8(error.what());
  }
  return 0;
}

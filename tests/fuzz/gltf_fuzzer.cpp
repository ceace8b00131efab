// A .gltf or a .glb. Any file that it refers to holds the same bytes.
#include "compiler/import/gltf/gltf.hpp"
#include "tests/fuzz/placed_model.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace warren;
  const std::string bytes(data, data + size);
  auto readFile = [&](const std::string&) { return std::string(bytes); };
  try {
    checkPlacing(readGltf(bytes, readFile, true), fuzzSettings(true));
  } catch (const InputError& error) {
    validUtf8(error.what());
  }
  return 0;
}

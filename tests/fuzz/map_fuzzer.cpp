// A .map, through to the scene that it makes.
#include "compiler/import/map/map.hpp"
#include "tests/fuzz/placed_model.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace warren;
  const ImportSettings settings = fuzzSettings(true);
  try {
    checkPlacing(readMap(decodeText(std::string(data, data + size)), settings), settings);
  } catch (const InputError& error) {
    validUtf8(error.what());
  }
  return 0;
}

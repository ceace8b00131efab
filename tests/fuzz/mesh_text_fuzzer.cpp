// The OBJ reader, and all that reads a file before Assimp does. The first byte chooses the format.
#include "compiler/import/assimp/guards.hpp"
#include "compiler/import/obj/obj.hpp"
#include "tests/fuzz/placed_model.hpp"

namespace warren {
namespace {

void importObj(const std::string& text, bool keepTextureCoordinates) {
  seeThroughMaterials(text);
  checkPlacing(parseObj(text, keepTextureCoordinates).model, fuzzSettings(keepTextureCoordinates));
}

}  // namespace
}  // namespace warren

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace warren;
  if (size == 0) return 0;
  constexpr int kFirst = int(MeshFormat::Fbx), kFormats = int(MeshFormat::Ifc) + 1 - kFirst;
  MeshFile source{MeshFormat(kFirst + data[0] % kFormats), std::string(data + 1, data + size)};
  try {
    if (source.format == MeshFormat::Obj)
      importObj(decodeText(source.bytes), data[0] >= 128);
    else
      guard(source);
  } catch (const InputError& error) {
    validUtf8(error.what());
  }
  return 0;
}

// All that reads a mesh file's bytes before Assimp does. The first byte chooses the format.
#include <cstdlib>

#include "compiler/import/guards.hpp"
#include "compiler/import/obj.hpp"
#include "compiler/import/scene_builder.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

void importObj(const std::string& text, bool keepTextureCoordinates) {
  seeThroughMaterials(text);
  ImportSettings settings;
  settings.keepTextureCoordinates = keepTextureCoordinates;
  settings.rules = {{.object = "*a?*", .kind = SurfaceKind::Clip}};
  Import result;
  SceneBuilder(settings, result).add(parseObj(text, keepTextureCoordinates).model);

  const Scene& scene = result.scene;
  for (const SceneTriangle& triangle : scene.triangles) {
    const std::string& name = scene.objects.at(scene.surfaces.at(triangle.surface).object);
    if (validUtf8(name) != name) std::abort();
    for (const uint32_t corner : triangle.corners)
      if (!isFinite(scene.vertices.at(corner))) std::abort();
  }
}

}  // namespace
}  // namespace warren

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace warren;
  if (size == 0) return 0;
  constexpr int kFormats = int(MeshFormat::Ifc) + 1;
  Source source{MeshFormat(data[0] % kFormats), std::string(data + 1, data + size)};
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

#include "compiler/import/assimp/reader.hpp"

#include <assimp/config.h>

#include <assimp/Importer.hpp>

#include "compiler/import/assimp/conversion.hpp"
#include "compiler/import/assimp/guards.hpp"
#include "compiler/support/text.hpp"

namespace warren {

Model readWithAssimp(MeshFile file, bool keepTextureCoordinates) {
  guard(file);

  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  // Without this, Assimp passes a geometric transform on to children and misapplies PostRotation.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
  // Assimp 6 would turn the root upright and Assimp 5 would not. The latter lacks the macro.
  importer.SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);
  // A space is the air in a room. Openings are always cut from their walls, and never kept.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_IFC_SKIP_SPACE_REPRESENTATIONS, true);

  // Every step of Assimp's post-processing loses something that a level needs.
  constexpr unsigned kNoSteps = 0;
  const std::string extension(extensionOf(file.format).substr(1));
  const aiScene* scene = importer.ReadFileFromMemory(file.bytes.data(), file.bytes.size(), kNoSteps,
                                                     extension.c_str());
  if (scene == nullptr || scene->mRootNode == nullptr)
    throw InputError("it is damaged or not supported (Assimp says: {}); export it again",
                     trimmed(importer.GetErrorString()));
  Model model = toModel(*scene, file, keepTextureCoordinates);
  reportMissingProducts(file, model);
  return model;
}

}  // namespace warren

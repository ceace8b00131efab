// Takes the place of the reader in a build that has no Assimp.
#include "compiler/import/assimp/reader.hpp"

namespace warren {

// NOLINTNEXTLINE(performance-unnecessary-value-param): the reader that has Assimp edits its copy.
Model readWithAssimp(MeshFile file, bool /*keepTextureCoordinates*/) {
  throw InputError(
      "{} files need Assimp, which this build of warren lacks; export the level as glTF or OBJ, or "
      "build the tool from source, with Assimp",
      extensionOf(file.format));
}

}  // namespace warren

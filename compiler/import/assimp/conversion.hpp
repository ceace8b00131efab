// From Assimp's scene, of which nothing is trusted, to a Model.
#pragma once

#include <assimp/scene.h>

#include "compiler/import/model.hpp"
#include "compiler/import/source.hpp"

namespace warren {

/// Throws an InputError for an index out of range.
Model toModel(const aiScene& scene, const Source& source, bool keepTextureCoordinates);

/// The part of toModel() that follows the meshes.
void addNodes(const aiScene& scene, const Source& source, Model& model);

/// As valid UTF-8, or empty if Assimp made the name up.
std::string ownName(const aiString& name);

/// What the artist set on a node, without what the format or Assimp added.
Properties customProperties(const aiNode& node, MeshFormat format);

/// Those of an FBX material that start with warren_. The rest cannot be told from the format's own.
Properties customProperties(const aiMaterial& material);

}  // namespace warren

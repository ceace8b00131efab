// From Assimp's scene, of which nothing is trusted, to a Model.
#pragma once

#include <assimp/scene.h>

#include "compiler/import/mesh_file.hpp"
#include "compiler/import/model.hpp"

namespace warren {

/// Throws an InputError for an index out of range.
Model toModel(const aiScene& scene, const MeshFile& file, bool keepTextureCoordinates);

/// The part of toModel() that follows the meshes.
void addNodes(const aiScene& scene, const MeshFile& file, Model& model);

/// The nodes that an animation moves or morphs, by Assimp's names for them.
std::set<std::string> namesOfAnimatedNodes(const aiScene& scene);

/// The name as valid UTF-8, or an empty one if Assimp made it up.
std::string ownName(const aiString& name);

/// What the artist set on a node, without what the format or Assimp added.
Properties customProperties(const aiNode& node, MeshFormat format);

/// What the artist set on an FBX material, without the format's own fields.
Properties customProperties(const aiMaterial& material);

}  // namespace warren

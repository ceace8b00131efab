// FBX, Collada, PLY, STL, 3DS and IFC, which Assimp parses.
#pragma once

#include "compiler/import/mesh_file.hpp"
#include "compiler/import/model.hpp"

namespace warren {

/// Throws an InputError.
Model readWithAssimp(MeshFile file, bool keepTextureCoordinates);

}  // namespace warren

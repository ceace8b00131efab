// Checks for the damage that Assimp would misread in silence or crash on.
#pragma once

#include "compiler/import/mesh_file.hpp"
#include "compiler/import/model.hpp"

namespace warren {

/// Throws an InputError, or leaves the file in a form that Assimp reads, and fills in the rest of
/// `file` with what Assimp does not tell.
void guard(MeshFile& file);

/// The parts of guard() that have files of their own.
void guardFbx(MeshFile& file);
void guardCollada(MeshFile& file);
void guardIfc(MeshFile& file);
void guardPly(MeshFile& file);

/// Gives the model a diagnostic for each of an IFC's products that Assimp has dropped.
void reportMissingProducts(const MeshFile& file, Model& model);

}  // namespace warren

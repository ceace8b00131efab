// Checks for the damage that Assimp would misread in silence or crash on.
#pragma once

#include "compiler/import/mesh_file.hpp"

namespace warren {

/// Throws an InputError, or leaves the file in a form that Assimp reads, with its bones and its
/// materials' sides listed.
void guard(MeshFile& file);

/// The parts of guard() that have files of their own.
void guardFbx(MeshFile& file);
void guardCollada(MeshFile& file);
void guardPly(MeshFile& file);

}  // namespace warren

// Running Assimp, with no post-processing and no access to the disk.
#pragma once

#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "compiler/import/source.hpp"

namespace warren {

/// Parses a guarded source, or throws an InputError. The scene lives as long as the importer.
/// Assimp has one log for the whole process, so calls from several threads take turns.
const aiScene& readWithAssimp(Assimp::Importer& importer, const Source& source);

}  // namespace warren

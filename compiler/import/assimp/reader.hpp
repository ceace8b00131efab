// FBX, Collada, PLY, STL, 3DS and IFC, which Assimp parses.
#pragma once

#include "compiler/import/model.hpp"
#include "compiler/import/source.hpp"

namespace warren {

/// Throws an InputError.
Model readWithAssimp(Source source, bool keepTextureCoordinates);

}  // namespace warren

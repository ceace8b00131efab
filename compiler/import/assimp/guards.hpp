// Checks for the damage that Assimp would misread in silence or crash on.
#pragma once

#include "compiler/import/source.hpp"

namespace warren {

/// Throws an InputError, or leaves the source in a form that Assimp reads, with its bones
/// listed.
void guard(Source& source);

/// The parts of guard() that have files of their own.
void guardFbx(Source& source);
void guardCollada(Source& source);
void guardPly(Source& source);

}  // namespace warren

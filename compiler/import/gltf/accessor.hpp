// Accessors: the typed arrays of a glTF (section 3.6.2 of the 2.0 specification).
#pragma once

#include "compiler/import/gltf/asset.hpp"

namespace warren::gltf {

/// The components of each element in turn. A double holds every type of component exactly.
using Components = std::vector<double>;

/// Reads the accessor that `index` refers to, whose elements must have `width` components, from 1
/// to 4, or 16 for a matrix. Throws an InputError.
Components readAccessor(Asset& asset, const JsonValue& index, size_t width);

/// Scales stored integers to the range 0 to 1, or -1 to 1, if the accessor is `normalized`.
void normalise(const JsonValue& accessor, Components& components);

}  // namespace warren::gltf

// EXT_meshopt_compression and KHR_meshopt_compression, which compress buffer views.
#pragma once

#include "compiler/support/json_value.hpp"

namespace warren::gltf {

/// The bytes of a view, given its extension object. Throws an InputError.
std::string decodeMeshopt(const JsonValue& compression, std::string_view compressed);

}  // namespace warren::gltf

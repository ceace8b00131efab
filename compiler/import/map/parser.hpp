// The grammar of a .map: Quake's standard form, Valve 220, and the forms of Quake 2 and 3.
#pragma once

#include "compiler/import/map/entity.hpp"

namespace warren::map {

/// Parses decoded text, and warns of any malformed patch that it leaves out. Throws an InputError
/// that names the line and the entity.
ParsedMap parseMap(std::string_view text, std::vector<Diagnostic>& diagnostics);

}  // namespace warren::map

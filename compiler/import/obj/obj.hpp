// OBJ and MTL. Assimp skips the lines of these that it does not like, and mixes up their objects.
// To mend the text for it would take all that reading it takes, so these two are read here.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/import/model.hpp"

namespace warren {

struct Obj {
  Model model;  ///< Its triangles are in the order of the `f` lines, and all materials are opaque.
  std::vector<std::string> materialLibraries;  ///< What follows each `mtllib`.
};

/// Reads decoded text. Throws an InputError that names the line at fault.
Obj parseObj(std::string_view text, bool keepTextureCoordinates);

/// The names of the translucent and alpha-masked materials in a decoded MTL file.
std::set<std::string> seeThroughMaterials(std::string_view text);

}  // namespace warren

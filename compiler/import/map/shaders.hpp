// Quake 3's shader scripts, as far as they say what a surface is and which image stands for it.
#pragma once

#include <map>
#include <set>
#include <string>

#include "compiler/import/map/game_files.hpp"
#include "compiler/import/map/traits.hpp"

namespace warren::map {

struct Shader {
  Traits traits = 0;
  std::string editorImage{};  ///< The image that the editor shows, by whose size faces are mapped.
  std::string stageImage{};   ///< The first image that a stage lays on the face, as it is mapped.
};

/// The shaders, by their names in lower case.
using Shaders = std::map<std::string, Shader>;

/// Adds those of a script that are not there yet. Throws an InputError that names the line.
void parseShaders(std::string_view text, Shaders& shaders);

/// Reads every `scripts/*.shader`. Throws an InputError that names the file and the line.
Shaders readShaders(GameFiles& files);

/// Whether a `scripts/*.shader` has the name of a shader for one of the textures, which are in
/// lower case. The scripts are not parsed, since those of Godot and Unity have that extension too.
bool anyScriptNames(GameFiles& files, const std::set<std::string_view>& textures);

/// The shader for a texture of a map or of a model, whose name is in lower case, or null.
const Shader* findShader(const Shaders& shaders, std::string_view texture);

}  // namespace warren::map

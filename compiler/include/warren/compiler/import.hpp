// Reading mesh files into a Scene.
#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "warren/compiler/compile.hpp"
#include "warren/compiler/diagnostic.hpp"
#include "warren/compiler/scene.hpp"
#include "warren/compiler/settings.hpp"
#include "warren/result.hpp"

namespace warren {

/// Gives attributes to the triangles whose names match, over any custom properties. An object
/// also answers to the names of its ancestors. In a pattern, `*` stands for any run of
/// characters and `?` for one, and the case of ASCII letters is ignored.
struct Rule {
  std::string object = "*";
  std::string material = "*";
  std::optional<SurfaceKind> kind{};
  std::optional<uint32_t> layers{};
  std::optional<bool> twoSided{};
  std::optional<bool> isStructure{};
};

/// The collision layer of a .map's doors, lifts and other brush entities, which may move or vanish.
inline constexpr uint32_t kBrushEntityLayer = 1U << 30;

enum class UpAxis { Y, Z };

/// Whose conventions a .map follows. With Auto, the map itself says.
enum class MapGame { Auto, Quake, Quake2, Quake3, HalfLife, Generic };

struct ImportSettings {
  static constexpr Range<double> kScaleRange{1e-6, 1e6};

  double scale = 1;       ///< Multiplies lengths, after any unit that the file states.
  UpAxis up = UpAxis::Y;  ///< What points up, after any axes that the file states.
  bool flipWinding = false;
  bool keepTextureCoordinates = false;
  std::vector<Rule> rules{};  ///< Where several set the same attribute, the last one wins.
  double mapUnits = 32;  ///< How many units of a .map make a metre. It has the range of `scale`.
  UpAxis mapUp = UpAxis::Z;  ///< What points up in a .map, to which `up` does not apply.
  MapGame game = MapGame::Auto;
  /// Where a .map's textures, shaders and models are looked for, before the folders round it.
  std::vector<std::filesystem::path> gameFolders{};
  /// Set this to the settings that the scene will be compiled with, to get Import::mesh. The input
  /// must then be one .map. The scene changes to match the mesh, as do any texture coordinates.
  std::optional<CompileSettings> mapMesh{};
};

struct Import {
  Scene scene;
  std::vector<Diagnostic> diagnostics;
  /// The meshes and the files that they refer to, including any that were missing or unreadable.
  std::vector<std::filesystem::path> dependencies;
  /// The bytes of a .glb to draw a .map by, if ImportSettings::mapMesh asks for one.
  std::string mesh{};
};

/// Hears of each path just before it is read or looked for, whether or not it is there, and even if
/// the import then fails. A name such as `*.pak` stands for all with that extension in its folder.
using LookupCallback = std::function<void(const std::filesystem::path&)>;

/// Reads glTF, GLB, FBX, OBJ, Collada, PLY, STL, 3DS, IFC and .map files into one scene, in order.
/// An error's message names the file, the cause and, where there is one, the remedy. A shape
/// that cannot be read rightly is left out, and has a diagnostic of Severity::Error.
/// `onProgress` hears of the stage "import" as each file is read and placed, and can cancel it.
Result<Import> importScene(std::span<const std::filesystem::path> files,
                           const ImportSettings& settings = {},
                           const ProgressCallback& onProgress = {},
                           const LookupCallback& onLookup = {});

}  // namespace warren

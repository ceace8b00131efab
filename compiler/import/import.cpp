#include "warren/compiler/import.hpp"

#include <algorithm>

#include "compiler/import/assimp/reader.hpp"
#include "compiler/import/attributes.hpp"
#include "compiler/import/gltf/gltf.hpp"
#include "compiler/import/map/map.hpp"
#include "compiler/import/obj/obj.hpp"
#include "compiler/import/scene_builder.hpp"
#include "compiler/support/names.hpp"
#include "compiler/support/progress.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

namespace fs = std::filesystem;

std::string whyEmpty(std::span<const Diagnostic> diagnostics) {
  const auto loss = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
  if (loss == diagnostics.end()) return "it has no faces; check that its meshes were exported";
  return fmt::format("it has no faces that can be read: \"{}\": {}", loss->object.value_or(""),
                     loss->message);
}

bool placesAnything(const Model& model) {
  auto hasFaces = [&](uint32_t mesh) { return !model.meshes[mesh].triangles.empty(); };
  auto placesFacesOrLight = [&](const Model::Node& node) {
    return !node.light.empty() || std::ranges::any_of(node.meshes, hasFaces);
  };
  return std::ranges::any_of(model.nodes, placesFacesOrLight) ||
         std::ranges::count(findMarkers(model), true) > 0;
}

/// Instances of instances let a few bytes ask for hours of work. A model past kMaxTriangles is left
/// to that limit, whose message names the heaviest parts.
void checkExpansion(const Model& model, uint64_t bytes) {
  constexpr uint64_t kFreeTriangles = 4'000'000;
  constexpr uint64_t kTrianglesForByte = 1000;
  uint64_t triangles = 0;
  for (const Model::Node& node : model.nodes)
    for (const uint32_t mesh : node.meshes)
      triangles += uint64_t{model.meshes[mesh].triangles.size()} * node.placements();
  if (triangles > kFreeTriangles + kTrianglesForByte * bytes && triangles <= kMaxTriangles)
    throw InputError(
        "its {} bytes make {} triangles with every instance placed, and the limit is {} more than "
        "{} for each byte; export it with its instances made real",
        bytes, triangles, kFreeTriangles, kTrianglesForByte);
}

/// Reads a mesh file, and those that it refers to, noting them and any diagnostics in an Import.
class ModelLoader {
 public:
  ModelLoader(const fs::path& file, const ImportSettings& settings, const LookupCallback& onLookup,
              Import& result)
      : file_(file), settings_(settings), onLookup_(onLookup), result_(result) {}

  Model load() {
    Model model = parse({formatOf(file_), read(file_)});
    if (!placesAnything(model)) throw InputError("{}", whyEmpty(model.diagnostics));
    checkExpansion(model, bytesRead_);
    if (model.linesAndPoints > 0)
      model.diagnostics.push_back(
          {DiagnosticCode::LinesIgnored,
           fmt::format("{} lines and points were ignored", model.linesAndPoints)});
    for (const Diagnostic& diagnostic : model.diagnostics)
      result_.diagnostics.emplace_back(diagnostic).message =
          validUtf8(fmt::format("{}: {}", pathToUtf8(file_.filename()), diagnostic.message));
    return model;
  }

 private:
  std::string read(const fs::path& path) {
    if (std::ranges::count(result_.dependencies, path) == 0) result_.dependencies.push_back(path);
    if (onLookup_) onLookup_(path);
    std::string bytes = readAsset(path);
    bytesRead_ += bytes.size();
    return bytes;
  }

  /// A name in the file may have been written on Windows.
  fs::path beside(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    return file_.parent_path() / pathFromUtf8(validUtf8(name));
  }

  Model parse(MeshFile file) {
    switch (file.format) {
      case MeshFormat::Gltf:
      case MeshFormat::Glb:
        return readGltf(
            file.bytes, [this](const std::string& name) { return read(beside(name)); },
            settings_.keepTextureCoordinates);
      case MeshFormat::Obj:
        return loadObj(std::move(file.bytes));
      case MeshFormat::Map:
        return loadMap(std::move(file.bytes));
      default:
        return readWithAssimp(std::move(file), settings_.keepTextureCoordinates);
    }
  }

  Model loadMap(std::string bytes) {
    map::GameFiles files(file_, settings_.gameFolders, onLookup_);
    MapModel loaded = readMap(decodeText(std::move(bytes)), settings_, files);
    std::ranges::copy(files.dependencies(), back_inserter(result_.dependencies));
    result_.mesh = std::move(loaded.mesh);
    return std::move(loaded.model);
  }

  Model loadObj(std::string bytes) {
    Obj obj = parseObj(decodeText(std::move(bytes)), settings_.keepTextureCoordinates);
    std::set<std::string> seeThrough;
    for (const std::string& library : libraryNames(obj.materialLibraries)) {
      try {
        seeThrough.merge(seeThroughMaterials(decodeText(read(beside(library)))));
      } catch (const InputError& error) {
        obj.model.diagnostics.push_back(
            {DiagnosticCode::MissingMaterialFile,
             fmt::format("its materials count as opaque without \"{}\": {}", library,
                         error.what())});
      }
    }
    for (Model::Material& material : obj.model.materials)
      material.isSeeThrough = seeThrough.contains(material.name);
    return std::move(obj.model);
  }

  /// Spaces part the names on an `mtllib` line, but exporters also leave them inside a name.
  static std::set<std::string> libraryNames(std::span<const std::string> lines) {
    std::set<std::string> names;
    for (std::string_view line : lines) {
      while (!line.empty()) {
        const size_t extension = std::min(lowerCase(line).find(".mtl "), line.size());
        const std::string_view name = line.substr(0, extension + 4);
        names.emplace(trimmed(name));
        line.remove_prefix(name.size());
      }
    }
    return names;
  }

  const fs::path& file_;
  const ImportSettings& settings_;
  const LookupCallback& onLookup_;
  Import& result_;
  uint64_t bytesRead_ = 0;
};

}  // namespace

Result<Import> importScene(std::span<const fs::path> files, const ImportSettings& settings,
                           const ProgressCallback& onProgress, const LookupCallback& onLookup) {
  if (files.empty()) return Error{ErrorCode::BadInput, "no mesh file was given"};
  for (const auto& [name, value] :
       {std::pair("the scale", settings.scale), std::pair("the map's units", settings.mapUnits)})
    if (constexpr auto kRange = ImportSettings::kScaleRange; !kRange.contains(value))
      return Error{ErrorCode::BadInput,
                   fmt::format("{} must be from {} to {}", name, kRange.least, kRange.most)};

  const bool startsWithMap = findFormat(files[0]) == MeshFormat::Map;
  if (settings.mapMesh && (!startsWithMap || files.size() > 1))
    return Error{ErrorCode::BadInput, "a mesh is made only where the input is one .map"};

  auto failure = [](const fs::path& file, std::string_view cause) {
    return Error{ErrorCode::BadInput, validUtf8(fmt::format("{}: {}", pathToUtf8(file), cause))};
  };
  Import result;
  SceneBuilder builder(settings, result);
  Progress progress(onProgress);
  const fs::path* current = files.data();
  try {
    progress.run("import", [&] {
      constexpr double kShareOfLoading = 0.75;
      for (const fs::path& file : files) {
        current = &file;
        const Model model = ModelLoader(file, settings, onLookup, result).load();
        progress.advance(kShareOfLoading / double(files.size()));
        builder.add(model);
        progress.advance((1 - kShareOfLoading) / double(files.size()));
      }
      return files.size();
    });
  } catch (const InputError& error) {
    return failure(*current, error.what());
  } catch (const Cancelled&) {
    return Error{ErrorCode::Cancelled, "the import was cancelled"};
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::OutOfMemory, failure(*current, "memory ran out in reading it").message};
  }
  // One file may hold only markers, but not all of them.
  if (result.scene.triangles.empty()) return failure(files[0], whyEmpty(result.diagnostics));
  builder.finish();
  if (startsWithMap) {
    Properties& properties = result.scene.objects[0].properties;
    properties[kMapUnitsProperty] = fmt::to_string(settings.mapUnits / settings.scale);
    properties[kMapUpProperty] = kUpAxisNames[size_t(settings.mapUp)];
  }
  return result;
}

}  // namespace warren

#include "compiler/import/map/misc_models.hpp"

#include <algorithm>

#include "common/surface_kinds.hpp"
#include "compiler/import/map/contents.hpp"
#include "compiler/import/map/placement.hpp"
#include "compiler/import/mesh_file.hpp"

namespace warren::map {

const Scene* MiscModels::sceneFor(const Entity& entity, std::vector<Diagnostic>& diagnostics) {
  const std::string name(entity.value("model"));
  // The games draw these formats themselves, as they do a monster.
  if (!matchesPattern("misc_model", entity.value("classname")) || name.empty() ||
      matchesAny("*.mdl *.md2 *.spr *.sp2 *.bsp", name))
    return nullptr;
  const auto [entry, isNew] = scenes_.try_emplace(name);
  if (isNew) entry->second = load(name, entity, diagnostics);
  return entry->second ? &*entry->second : nullptr;
}

std::optional<Scene> MiscModels::load(const std::string& name, const Entity& entity,
                                      std::vector<Diagnostic>& diagnostics) {
  auto leaveOut = [&](DiagnosticCode code, std::string_view cause) {
    diagnostics.push_back({code, fmt::format("{}: the model \"{}\" is left out, since {}",
                                             entity.placeOf(entity.line), name, cause)});
    return std::nullopt;
  };
  if (findFormat(pathFromUtf8(name)).value_or(MeshFormat::Map) == MeshFormat::Map)
    return leaveOut(DiagnosticCode::ModelIgnored,
                    "its format is not read; convert it to glTF or OBJ");
  const std::optional<std::filesystem::path> path = files_.find(name);
  if (!path) {
    files_.dependOnMissing(name);
    return leaveOut(DiagnosticCode::MissingGameFile, "it cannot be found");
  }
  Result<Import> import =
      importScene({&*path, 1}, {.keepTextureCoordinates = true}, {}, files_.onLookup());
  if (!import) throw InputError("{}", import.error().message);
  for (const std::filesystem::path& dependency : import->dependencies) files_.dependOn(dependency);
  std::ranges::move(import->diagnostics, back_inserter(diagnostics));
  return std::move(import->scene);
}

Finish MiscModels::finishOf(const Scene& model, const SceneSurface& surface, bool isSolid) const {
  Finish finish{lowerCase(model.materials[surface.material].name)};
  if (const Shader* shader = findShader(shaders_, finish.texture)) finish.traits = shader->traits;
  if (!isDrawn(surface.kind) && surface.kind != SurfaceKind::Door) finish.traits |= kUndrawn;
  if (surface.kind == SurfaceKind::SeeThrough) finish.traits |= kClear;
  if (surface.twoSided) finish.traits |= kTwoSided;
  // A model's own colliders are meant to collide, whatever the entity says.
  if (!collides(surface.kind) || (!isSolid && surface.kind != SurfaceKind::Clip))
    finish.traits |= kPassable;
  finish.contents = contentsOf(finish.traits);
  return finish;
}

std::vector<Sheet> MiscModels::place(const Scene& model, const Entity& entity) const {
  constexpr double kSolidFlag = 2;
  const bool isSolid =
      std::fmod(numberOf(entity.keys, "spawnflags", 0), 2 * kSolidFlag) >= kSolidFlag;
  std::vector<Diagnostic> reportedForMarker;
  const Mat4d placement =
      placementOf(entity, {"angles", "angle", "modelscale_vec", "modelscale"}, reportedForMarker) *
      Mat4d::fromAxes({1, 0, 0}, {0, 0, 1}, {0, -1, 0});

  std::vector<Sheet> sheets;
  sheets.reserve(model.surfaces.size());
  for (const SceneSurface& surface : model.surfaces)
    sheets.push_back({finishOf(model, surface, isSolid)});
  for (size_t index = 0; index < model.triangles.size(); ++index) {
    const SceneTriangle& triangle = model.triangles[index];
    const std::array<float, 6>& coordinates = model.textureCoordinates[index];
    std::array<Corner, 3>& corners = sheets[triangle.surface].triangles.emplace_back();
    for (size_t i = 0; i < 3; ++i)
      corners[i] = {placement.point(model.vertices[triangle.corners[i]]), coordinates[2 * i],
                    1 - coordinates[2 * i + 1]};
    if (placement.mirrors()) std::swap(corners[1], corners[2]);
  }
  return sheets;
}

}  // namespace warren::map

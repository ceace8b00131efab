// The meshes that `misc_model` entities build into a map, as q3map2 does.
#pragma once

#include "compiler/import/map/entity.hpp"
#include "compiler/import/map/shaders.hpp"

namespace warren::map {

/// Triangles that have one finish, in the map's units and axes.
struct Sheet {
  Finish finish;
  std::vector<std::array<Corner, 3>> triangles{};
};

class MiscModels {
 public:
  /// Both arguments must outlive it.
  MiscModels(const Shaders& shaders, GameFiles& files) : shaders_(shaders), files_(files) {}

  /// The entity's model, or null if it has none to build in. Warns of one that is missing or is in
  /// a format that is not read. Throws an InputError for one that is damaged.
  const Scene* sceneFor(const Entity& entity, std::vector<Diagnostic>& diagnostics);

  /// As in the editors, a model's metres count as the map's units, and its Y is the map's Z.
  std::vector<Sheet> place(const Scene& model, const Entity& entity) const;

 private:
  std::optional<Scene> load(const std::string& name, const Entity& entity,
                            std::vector<Diagnostic>& diagnostics);
  Finish finishOf(const Scene& model, const SceneSurface& surface, bool isSolid) const;

  const Shaders& shaders_;
  GameFiles& files_;
  std::map<std::string, std::optional<Scene>> scenes_;
};

}  // namespace warren::map

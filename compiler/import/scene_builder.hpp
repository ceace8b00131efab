// Placing models in one Scene.
#pragma once

#include "compiler/import/surface_table.hpp"
#include "compiler/import/text_budget.hpp"

namespace warren {

class SceneBuilder {
 public:
  /// Fills `result`, whose scene it first empties. Both arguments must outlive it.
  SceneBuilder(const ImportSettings& settings, Import& result);

  /// Appends the next file's triangles and markers in the order of its nodes. Throws an InputError.
  void add(const Model& model);

  /// Call it after the last model.
  void finish();

 private:
  struct PlacedNode {
    Lineage lineage;
    uint32_t depth = 0;
    const Model::Node* node = nullptr;
    uint32_t object = kNone;         ///< The node's own entry in the scene, once it needs one.
    SharedProperties ofInstances{};  ///< The node's properties, if it has those and instances.
  };

  void reserveFor(const Model& model);
  /// `owner` is the node whose object the meshes belong to.
  void addMeshes(const Model& model, const Model::Node& node, uint32_t instance,
                 const Lineage& lineage, PlacedNode& owner);
  SceneObject objectFor(const PlacedNode& owner, const Model::Node& node, uint32_t instance) const;
  void addTriangles(const Model::Mesh& mesh, const Mat4d& transform, uint32_t surface);
  SceneMarker markerFor(const Model::Node& node, double unscaledAxisLength);
  void addLight(const Model::Node& node, double unscaledAxisLength);

  const ImportSettings& settings_;
  Scene& scene_;
  SurfaceTable surfaces_;
  TextBudget text_;
  std::vector<SceneMarker> lights_;
  uint32_t file_ = 0;  ///< The number of the model that is being added.
  Mat4d toScene_;      ///< The transform from that model to the scene.
};

}  // namespace warren

// Assimp's tree of nodes, without the nodes that Assimp adds to it.
#include <algorithm>
#include <span>

#include "compiler/import/assimp/conversion.hpp"

namespace warren {
namespace {

Mat4d toMatrix(const aiMatrix4x4& m) {
  return Mat4d::fromAxes({m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3},
                         {m.a4, m.b4, m.c4});
}

/// Assimp applies the units and axes of the other formats itself, in the root's transform.
Mat4d fbxConventions(const aiScene& scene) {
  auto setting = [&](const std::string& key, auto value) {
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, value);
    return value;
  };
  const double metres = setting("UnitScaleFactor", double{setting("UnitScaleFactor", 1.0F)}) / 100;
  Mat4d matrix = Mat4d::scaling({0, 0, 0});
  int row = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const int32_t axis = setting(name, int32_t{row});
    if (0 <= axis && axis < 3)
      matrix.at(row, axis) = setting(name + "Sign", int32_t{1}) < 0 ? -metres : metres;
    ++row;
  }
  if (!(metres > 0) || dot(cross(matrix.column(0), matrix.column(1)), matrix.column(2)) == 0)
    throw InputError("the unit or the axes in its GlobalSettings make no sense; export it again");
  return matrix;
}

/// Blender undoes FBX's centimetres by scaling each top node by 100. Other tools leave them.
double unscaledAxisLength(const Model& model) {
  const bool isUndone = std::ranges::any_of(model.nodes, [](const Model::Node& node) {
    return node.parent == 0 && std::abs(length(node.transform.column(0)) - 1) < 1e-4;
  });
  return isUndone ? 1 : length(model.nodes[0].transform.column(0));
}

/// Assimp ties lights, cameras and bones to their nodes by name alone.
std::set<std::string> namesOfLightsCamerasAndBones(const aiScene& scene, const MeshFile& file) {
  std::set<std::string> names = file.bones;
  for (const aiLight* light : std::span(scene.mLights, scene.mNumLights))
    if (light != nullptr) names.insert(light->mName.C_Str());
  for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras))
    if (camera != nullptr) names.insert(camera->mName.C_Str());
  return names;
}

/// FBX places a model by a chain of up to fourteen transforms, which Assimp gives as nodes named
/// "Door_$AssimpFbx$_PreRotation" and so on. Returns the last word, or nothing for a real node.
std::string_view fbxLinkOf(const aiNode& node) {
  constexpr std::string_view kTag = "_$AssimpFbx$_";
  const std::string_view name = node.mName.C_Str();
  const size_t tag = name.rfind(kTag);
  return tag == std::string_view::npos ? "" : name.substr(tag + kTag.size());
}

class NodeReader {
 public:
  NodeReader(const aiScene& scene, const MeshFile& file, Model& model)
      : scene_(scene),
        format_(file.format),
        notEmpties_(namesOfLightsCamerasAndBones(scene, file)),
        model_(model) {}

  /// `frame` is the transform so far. `geometry` is the part of it that is for the next real
  /// node's meshes alone, and not for its children.
  void add(const aiNode& source, uint32_t parent, Mat4d frame, Mat4d geometry = {}) {
    const std::string_view link = format_ == MeshFormat::Fbx ? fbxLinkOf(source) : "";
    if (!link.starts_with("Geometric"))
      frame = frame * toMatrix(source.mTransformation);
    else if (!link.ends_with("Inverse"))
      geometry = geometry * toMatrix(source.mTransformation);

    if (link.empty()) {
      Model::Node node = convert(source, parent);
      node.transform = node.meshes.empty() ? frame : frame * geometry;
      geometry = {};
      parent = uint32_t(model_.nodes.size());
      model_.nodes.push_back(std::move(node));
    }
    for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
      add(*child, parent, frame, geometry);
  }

 private:
  Model::Node convert(const aiNode& source, uint32_t parent) const {
    const bool hasEmpties = format_ == MeshFormat::Fbx || format_ == MeshFormat::Collada;
    // An IFC places a copy of a type through an item, which belongs to the product above it.
    const bool isItem =
        format_ == MeshFormat::Ifc && parent != kNone && source.mName == aiString("IfcMappedItem");
    const bool isScaffold = isItem || (parent == kNone && hasEmpties);

    Model::Node node{isScaffold ? "" : ownName(source.mName), Model::Role::Other, parent};
    node.properties = customProperties(source, format_);
    for (const unsigned index : std::span(source.mMeshes, source.mNumMeshes)) {
      if (index >= scene_.mNumMeshes)
        throw InputError("a node has a mesh index that is out of range; export it again");
      const aiMesh& mesh = *scene_.mMeshes[index];
      node.meshes.push_back(index);
      node.isSkinned |= mesh.HasBones();
      node.isMorphed |=
          std::ranges::any_of(std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes),
                              [](const aiAnimMesh* target) { return target->mWeight != 0; });
    }
    if (isItem) {
      node.role = Model::Role::Part;
    } else if (!node.meshes.empty()) {
      node.role = Model::Role::Object;
      // The meshes of a 3DS have only numbers.
      if (node.name.empty() && format_ != MeshFormat::ThreeDs)
        node.name = ownName(scene_.mMeshes[node.meshes[0]]->mName);
    } else if (hasEmpties && !notEmpties_.contains(source.mName.C_Str())) {
      node.role = source.mNumChildren == 0 ? Model::Role::Empty : Model::Role::Group;
    }
    return node;
  }

  const aiScene& scene_;
  MeshFormat format_;
  std::set<std::string> notEmpties_;
  Model& model_;
};

}  // namespace

void addNodes(const aiScene& scene, const MeshFile& file, Model& model) {
  const Mat4d conventions = file.format == MeshFormat::Fbx ? fbxConventions(scene) : Mat4d{};
  NodeReader(scene, file, model).add(*scene.mRootNode, kNone, conventions);
  model.hasMadeUpRoot = true;
  model.unscaledAxisLength = unscaledAxisLength(model);
}

}  // namespace warren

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
std::set<std::string> namesOfCamerasAndBones(const aiScene& scene, const MeshFile& file) {
  std::set<std::string> names = file.bones;
  for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras))
    if (camera != nullptr) names.insert(camera->mName.C_Str());
  return names;
}

std::string kindOfLight(aiLightSourceType type) {
  if (type == aiLightSource_DIRECTIONAL) return "directional";
  if (type == aiLightSource_SPOT) return "spot";
  if (type == aiLightSource_AMBIENT) return "ambient";
  return type == aiLightSource_AREA ? "area" : "point";
}

std::map<std::string, Properties> lightsByName(const aiScene& scene) {
  std::map<std::string, Properties> lights;
  for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) {
    if (light == nullptr) continue;
    const aiColor3D& colour = light->mColorDiffuse;
    lights[light->mName.C_Str()] = {
        {"light", kindOfLight(light->mType)},
        {"color", fmt::format("[{},{},{}]", colour.r, colour.g, colour.b)}};
  }
  return lights;
}

/// One of an FBX model's own fields, if the file sets it.
template <class T>
std::optional<T> fbxField(const aiNode& node, const std::string& key) {
  T value{};
  return node.mMetaData != nullptr && node.mMetaData->Get(key, value) ? std::optional(value)
                                                                      : std::nullopt;
}

bool isNearly(double a, double b) { return std::abs(a - b) <= 1e-4 * std::max(a, b); }

/// Assimp multiplies a node's transform by its parent's, which is right for FBX's InheritType 1.
/// Type 2 leaves out the parent's scale. Type 0 applies it along the node's own axes, which is the
/// same unless that scale is uneven and the node is turned.
bool inheritsWrongly(const aiNode& node, const Mat4d& local, const Mat4d& parentLocal,
                     const Mat4d& parentFrame) {
  const std::optional<int32_t> type = fbxField<int32_t>(node, "InheritType");
  bool isScaled = parentLocal.mirrors();
  bool isUneven = false;
  bool isTurned = false;
  for (int axis = 0; axis < 3; ++axis) {
    isScaled |= !isNearly(length(parentLocal.column(axis)), 1);
    isUneven |= !isNearly(length(parentFrame.column(axis)), length(parentFrame.column(0)));
    isTurned |= length(cross(normalise(local.column(axis)), Mat4d{}.column(axis))) > 1e-4;
  }
  return (type == 2 && isScaled) || (type == 0 && isUneven && isTurned);
}

/// FBX places a model by a chain of up to fourteen transforms, which Assimp gives as nodes named
/// "Door_$AssimpFbx$_PreRotation" and so on. Returns the last word, or nothing for a real node.
std::string_view fbxLinkOf(const aiNode& node) {
  constexpr std::string_view kTag = "_$AssimpFbx$_";
  const std::string_view name = node.mName.C_Str();
  const size_t tag = name.rfind(kTag);
  return tag == std::string_view::npos ? "" : name.substr(tag + kTag.size());
}

/// What is gathered on the way down from one real node, through any links, to the next.
struct Descent {
  uint32_t parent = kNone;
  Mat4d parentFrame{};
  Mat4d parentLocal{};
  bool isMisplaced = false;  ///< An ancestor's InheritType is not followed.

  Mat4d local{};
  Mat4d geometry{};  ///< The transform that is for the next node's meshes alone.
  std::optional<Vec3d> pivot{};
  bool moves = false;
};

class NodeReader {
 public:
  NodeReader(const aiScene& scene, const MeshFile& file, Model& model)
      : scene_(scene),
        file_(file),
        notEmpties_(namesOfCamerasAndBones(scene, file)),
        animated_(namesOfAnimatedNodes(scene)),
        lights_(lightsByName(scene)),
        model_(model) {}

  void add(const aiNode& source, Descent descent) {
    const std::string_view link = file_.format == MeshFormat::Fbx ? fbxLinkOf(source) : "";
    if (!link.starts_with("Geometric"))
      descent.local = descent.local * toMatrix(source.mTransformation);
    else if (!link.ends_with("Inverse"))
      descent.geometry = descent.geometry * toMatrix(source.mTransformation);
    if (link == "RotationPivot") descent.pivot = (descent.parentFrame * descent.local).column(3);
    if (animated_.contains(source.mName.C_Str())) descent.moves = true;

    if (link.empty()) descent = addRealNode(source, descent);
    for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
      add(*child, descent);
  }

 private:
  /// Returns the descent that the node's children begin with.
  Descent addRealNode(const aiNode& source, const Descent& descent) {
    const Mat4d frame = descent.parentFrame * descent.local;
    Model::Node node = convert(source, descent.parent);
    node.transform = node.meshes.empty() ? frame : frame * descent.geometry;
    if (file_.format != MeshFormat::Ply && file_.format != MeshFormat::Stl)
      node.pivot = descent.pivot.value_or(frame.column(3));
    node.moves = descent.moves;
    noteDeformations(node);

    bool isMisplaced = descent.isMisplaced;
    if (file_.format == MeshFormat::Fbx) {
      node.mayVanish =
          fbxField<bool>(source, "Show") == false || file_.hidden.contains(source.mName.C_Str());
      isMisplaced |=
          inheritsWrongly(source, descent.local, descent.parentLocal, descent.parentFrame);
    }
    if (isMisplaced && !node.meshes.empty()) {
      report(DiagnosticCode::UnsupportedInheritance, node,
             "it inherits a scale in a way that cannot be read (InheritType); apply its parents' "
             "scales, or convert the file to glTF");
      node.meshes.clear();
    }
    model_.nodes.push_back(std::move(node));
    return {uint32_t(model_.nodes.size() - 1), frame, descent.local, isMisplaced};
  }

  Model::Node convert(const aiNode& source, uint32_t parent) const {
    const MeshFormat format = file_.format;
    const bool hasEmpties = format == MeshFormat::Fbx || format == MeshFormat::Collada;
    // An IFC places a copy of a type through an item, which belongs to the product above it.
    const bool isItem =
        format == MeshFormat::Ifc && parent != kNone && source.mName == aiString("IfcMappedItem");
    const bool isScaffold = isItem || (parent == kNone && hasEmpties);

    Model::Node node{isScaffold ? "" : ownName(source.mName), Model::Role::Other, parent};
    node.properties = customProperties(source, format);
    for (const unsigned index : std::span(source.mMeshes, source.mNumMeshes)) {
      if (index >= scene_.mNumMeshes)
        throw InputError("a node has a mesh index that is out of range; export it again");
      node.meshes.push_back(index);
    }
    if (isItem) {
      node.role = Model::Role::Piece;
    } else if (!node.meshes.empty()) {
      node.role = Model::Role::Object;
      // The meshes of a 3DS have only numbers.
      if (node.name.empty() && format != MeshFormat::ThreeDs)
        node.name = ownName(scene_.mMeshes[node.meshes[0]]->mName);
    } else if (const auto light = lights_.find(source.mName.C_Str()); light != lights_.end()) {
      node.light = light->second;
    } else if (hasEmpties && !notEmpties_.contains(source.mName.C_Str())) {
      node.role = source.mNumChildren == 0 ? Model::Role::Empty : Model::Role::Group;
    }
    return node;
  }

  /// Only a glTF's skins and morph weights are applied.
  void noteDeformations(Model::Node& node) {
    bool isSkinned = false;
    bool isMorphed = false;
    for (const uint32_t index : node.meshes) {
      const aiMesh& mesh = *scene_.mMeshes[index];
      isSkinned |= mesh.HasBones();
      for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
        isMorphed |= target->mWeight != 0;
    }
    if (isSkinned && !animated_.empty()) node.moves = true;
    if (isSkinned)
      report(DiagnosticCode::SkinNotApplied, node,
             "its skin is not applied, so it is not posed; convert the file to glTF");
    if (isMorphed)
      report(
          DiagnosticCode::MorphNotApplied, node,
          "its morph weights are not applied, so it has its base shape; convert the file to glTF");
  }

  void report(DiagnosticCode code, const Model::Node& node, const char* message) {
    model_.diagnostics.push_back({code, message, node.name});
  }

  const aiScene& scene_;
  const MeshFile& file_;
  std::set<std::string> notEmpties_, animated_;
  std::map<std::string, Properties> lights_;
  Model& model_;
};

}  // namespace

void addNodes(const aiScene& scene, const MeshFile& file, Model& model) {
  const Mat4d conventions = file.format == MeshFormat::Fbx ? fbxConventions(scene) : Mat4d{};
  NodeReader(scene, file, model).add(*scene.mRootNode, {.parentFrame = conventions});
  model.hasMadeUpRoot = true;
  model.unscaledAxisLength = unscaledAxisLength(model);
}

}  // namespace warren

#include "compiler/import/assimp_model.hpp"

#include <assimp/GltfMaterial.h>

#include <algorithm>
#include <set>
#include <span>

#include "compiler/import/triangulate.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// The names that Assimp makes up for what has none.
constexpr std::array<std::string_view, 10> kMadeUpNames = {
    "<*>*",     "$*",        "nodes[*]",        "meshes[*]*", "materials[*]",
    "meshes_*", "UNNAMED_*", "DefaultMaterial", "%%%DEFAULT", "3DSMesh_*"};

std::string ownName(const aiString& name) {
  const std::string_view text(name.data, name.length);
  const bool isMadeUp = std::ranges::any_of(
      kMadeUpNames, [&](std::string_view pattern) { return matchesPattern(pattern, text); });
  return isMadeUp ? "" : validUtf8(text);
}

bool isSeeThrough(const aiMaterial& material) {
  float transmission = 0, opacity = 1;
  material.Get(AI_MATKEY_TRANSMISSION_FACTOR, transmission);
  if (transmission > 0) return true;
  // An opaque glTF material ignores its alpha.
  if (aiString mode; material.Get(AI_MATKEY_GLTF_ALPHAMODE, mode) == AI_SUCCESS)
    return mode != aiString("OPAQUE");
  material.Get(AI_MATKEY_OPACITY, opacity);
  return opacity < 1 || material.GetTextureCount(aiTextureType_OPACITY) > 0;
}

void addMesh(const aiMesh& source, bool keepTextureCoordinates, Model& model) {
  if (source.mMaterialIndex >= model.materials.size())
    throw InputError("a mesh has a material index that is out of range; export it again");
  Model::Mesh& mesh = model.meshes.emplace_back();
  mesh.material = source.mMaterialIndex;
  if (!source.HasFaces() || !source.HasPositions()) return;
  mesh.vertices.reserve(source.mNumVertices);
  mesh.triangles.reserve(source.mNumFaces);

  const aiVector3D* uv = keepTextureCoordinates ? source.mTextureCoords[0] : nullptr;
  std::vector<uint32_t> kept(source.mNumVertices, kNone);
  auto keep = [&](unsigned index) {
    if (index >= kept.size())
      throw InputError(
          "a face has the vertex index {}, and its mesh has {} vertices; export it again", index,
          kept.size());
    if (kept[index] == kNone) {
      kept[index] = uint32_t(mesh.vertices.size());
      const aiVector3D& position = source.mVertices[index];
      mesh.vertices.push_back({position.x, position.y, position.z});
      if (uv != nullptr) mesh.textureCoordinates.push_back({uv[index].x, uv[index].y});
    }
    return kept[index];
  };

  Triangulator triangulator;
  std::vector<uint32_t> polygon;
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices < 3) {
      ++model.linesAndPoints;
      continue;
    }
    polygon.clear();
    for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
      polygon.push_back(keep(index));
    triangulator.triangulate(mesh.vertices, polygon, mesh.triangles);
  }
}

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
std::set<std::string> namesOfEquipment(const aiScene& scene, const Source& source) {
  std::set<std::string> names = source.bones;
  for (const aiLight* light : std::span(scene.mLights, scene.mNumLights))
    if (light != nullptr) names.insert(light->mName.C_Str());
  for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras))
    if (camera != nullptr) names.insert(camera->mName.C_Str());
  return names;
}

void addNodes(const aiScene& scene, MeshFormat format, const std::set<std::string>& equipment,
              Model& model) {
  const bool hasEmpties =
      isGltf(format) || format == MeshFormat::Fbx || format == MeshFormat::Collada;
  const Mat4d conventions = format == MeshFormat::Fbx ? fbxConventions(scene) : Mat4d{};

  struct Pending {
    const aiNode* source;
    uint32_t parent;
  };
  for (std::vector<Pending> pending{{scene.mRootNode, kNone}}; !pending.empty();) {
    const auto [source, parent] = pending.back();
    pending.pop_back();
    const bool isRoot = parent == kNone;
    // The root is Assimp's own, except in a glTF whose scene has one top node.
    const bool isScaffold =
        isRoot && hasEmpties && (!isGltf(format) || source->mName == aiString("ROOT"));

    Model::Node node{isScaffold ? "" : ownName(source->mName), Model::Role::Other, parent};
    node.transform =
        (isRoot ? conventions : model.nodes[parent].transform) * toMatrix(source->mTransformation);
    node.meshes.assign(source->mMeshes, source->mMeshes + source->mNumMeshes);
    node.properties = customProperties(*source, format);
    if (std::ranges::any_of(node.meshes, [&](uint32_t mesh) { return mesh >= scene.mNumMeshes; }))
      throw InputError("a node has a mesh index that is out of range; export it again");
    if (!node.meshes.empty()) {
      node.role = Model::Role::Object;
      if (node.name.empty() && format != MeshFormat::ThreeDs)  // Whose meshes are only numbered.
        node.name = ownName(scene.mMeshes[node.meshes[0]]->mName);
    } else if (hasEmpties && !equipment.contains(source->mName.C_Str())) {
      node.role = source->mNumChildren == 0 ? Model::Role::Empty : Model::Role::Group;
    }
    for (unsigned i = source->mNumChildren; i-- > 0;)
      pending.push_back({source->mChildren[i], uint32_t(model.nodes.size())});
    model.nodes.push_back(std::move(node));
  }
  if (!isGltf(format)) model.unscaledAxisLength = unscaledAxisLength(model);
}

}  // namespace

Model toModel(const aiScene& scene, const Source& source, bool keepTextureCoordinates) {
  Model model;
  for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials))
    model.materials.push_back({ownName(material->GetName()), isSeeThrough(*material)});
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes))
    addMesh(*mesh, keepTextureCoordinates, model);
  addNodes(scene, source.format, namesOfEquipment(scene, source), model);
  return model;
}

}  // namespace warren

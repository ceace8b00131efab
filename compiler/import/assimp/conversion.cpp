#include "compiler/import/assimp/conversion.hpp"

#include <algorithm>
#include <span>

#include "compiler/import/triangulate.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// The names that Assimp makes up for what has none.
constexpr auto kMadeUpNames = std::to_array<std::string_view>(
    {"<*>*", "$*", "UNNAMED_*", "DefaultMaterial", "%%%DEFAULT", "3DSMesh_*"});

bool isSeeThrough(const aiMaterial& material) {
  float opacity = 1;
  material.Get(AI_MATKEY_OPACITY, opacity);
  return opacity < 1 || material.GetTextureCount(aiTextureType_OPACITY) > 0;
}

/// Assimp's own flag is of no use: it is set for every PLY, and missed in a 3DS. An FBX
/// material has no sides, and the "CullingOff" of its models is written whatever is meant.
bool isTwoSided(const aiMaterial& material, const MeshFile& file) {
  const auto stated = file.isTwoSidedByMaterial.find(material.GetName().C_Str());
  if (stated != file.isTwoSidedByMaterial.end()) return stated->second;
  // Each IFC style states its sides, and the guard lists those with one. A default has no name.
  return file.format == MeshFormat::Ifc && !ownName(material.GetName()).empty();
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

}  // namespace

std::string ownName(const aiString& name) {
  const std::string_view text(name.data, name.length);
  const bool isMadeUp = std::ranges::any_of(
      kMadeUpNames, [&](std::string_view pattern) { return matchesPattern(pattern, text); });
  return isMadeUp ? "" : validUtf8(text);
}

Model toModel(const aiScene& scene, const MeshFile& file, bool keepTextureCoordinates) {
  Model model;
  model.diagnostics = file.losses;
  for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials))
    model.materials.push_back({ownName(material->GetName()), isSeeThrough(*material),
                               customProperties(*material), kNone, isTwoSided(*material, file)});
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes))
    addMesh(*mesh, keepTextureCoordinates, model);
  addNodes(scene, file, model);
  return model;
}

}  // namespace warren

#include "samples/viewer/looks.hpp"

#include <tiny_gltf.h>

#include <filesystem>
#include <stdexcept>

#include "samples/viewer/properties.hpp"

namespace viewer {
namespace {

tinygltf::Model readMesh(const std::string& path) {
  tinygltf::Model mesh;
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadBinaryFromFile(&mesh, &error, &warning, path))
    throw std::runtime_error(path + ": " + error);
  return mesh;
}

}  // namespace

Looks::Looks(const warren::Level& level, const std::string& meshPath) {
  if (!isMap(level) || !level.info().hasTextureCoordinates || !std::filesystem::exists(meshPath))
    return;
  const tinygltf::Model mesh = readMesh(meshPath);
  // TinyGLTF gives four channels, whose type is one of OpenGL's.
  for (const tinygltf::Image& image : mesh.images)
    textures_.push_back(
        makeTexture(image.width, image.height, GLenum(image.pixel_type), image.image.data()));

  looks_.resize(level.info().materials);
  for (uint32_t index = 0; index < looks_.size(); ++index) {
    const uint32_t source = level.materialSource(index).material;
    if (source >= mesh.materials.size()) continue;
    const tinygltf::Material& material = mesh.materials[source];
    const auto texture = size_t(material.pbrMetallicRoughness.baseColorTexture.index);
    if (texture >= mesh.textures.size()) continue;
    const auto image = size_t(mesh.textures[texture].source);
    if (image >= textures_.size()) continue;
    looks_[index] = {.texture = textures_[image],
                     .opacity = float(material.pbrMetallicRoughness.baseColorFactor[3]),
                     .blends = material.alphaMode == "BLEND",
                     .hasHoles = material.alphaMode == "MASK",
                     .isLit = !material.extensions.contains("KHR_materials_unlit")};
  }
}

const Look* Looks::find(uint32_t material) const {
  return material < looks_.size() && looks_[material].texture != 0 ? &looks_[material] : nullptr;
}

}  // namespace viewer

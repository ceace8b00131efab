#include "compiler/import/map/mesh/materials.hpp"

#include <algorithm>

namespace warren::map {

MeshMaterials::Texture& MeshMaterials::textureOf(const std::string& name) {
  auto found = textures_.find(name);
  if (found == textures_.end()) found = textures_.emplace(name, Texture{images_.load(name)}).first;
  return found->second;
}

std::array<double, 2> MeshMaterials::sizeOf(const std::string& texture) {
  const TextureImage& image = textureOf(texture).image;
  return {double(image.width), double(image.height)};
}

uint32_t MeshMaterials::indexOf(const std::string& name) {
  Texture& texture = textureOf(name);
  if (texture.index != kNone) return texture.index;
  const uint32_t image =
      glb_.add("images", {{"name", spellingOf(map_, name)},
                          {"mimeType", texture.image.isJpeg() ? "image/jpeg" : "image/png"},
                          {"bufferView", glb_.addView(texture.image.bytes)}});
  texture.index = glb_.add("textures", {{"name", spellingOf(map_, name)}, {"source", image}});
  return texture.index;
}

/// What the image's own alpha is multiplied by, for a face that may be seen through.
double MeshMaterials::opacityOf(const Batch& batch, const TextureImage& image) const {
  constexpr double kOfWater = 0.7, kOfGlass = 0.5;
  const Traits traits = batch.finish.traits;
  if (batch.opacity < 1) return batch.opacity;
  if ((traits & kThirdOpaque) != 0) return 0.33;
  if ((traits & kTwoThirdsOpaque) != 0) return 0.66;
  if (image.hasHoles || image.isMostlyBlended || (traits & (kCutOut | kLava)) != 0) return 1;
  if ((traits & kAnyLiquid) != 0) {
    const Properties& world = map_.entities[0].keys;
    const double asked = numberOf(world, "_wateralpha", numberOf(world, "wateralpha", 0));
    return asked > 0 ? std::min(asked, 1.0) : kOfWater;
  }
  const bool isGlass =
      (traits & kBlended) != 0 || batch.resolved.kindAskedFor == SurfaceKind::SeeThrough;
  return isGlass ? kOfGlass : 1;
}

uint32_t MeshMaterials::materialOf(const Batch& batch) {
  const std::string& name = batch.finish.texture;
  const TextureImage& image = textureOf(name).image;
  const SurfaceKind kind = batch.kind();
  nlohmann::json material = {
      {"name", spellingOf(map_, name)},
      {"doubleSided", isAlwaysTwoSided(kind) || batch.resolved.attributes.twoSided == true},
      {"pbrMetallicRoughness",
       {{"baseColorTexture", {{"index", indexOf(name)}}}, {"metallicFactor", 0}}}};

  if (isAlwaysTwoSided(kind) || batch.resolved.isClearDoor) {
    const double opacity = opacityOf(batch, image);
    const bool isCutOut = (batch.finish.traits & kCutOut) != 0;
    if (opacity < 1) material["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, opacity};
    if (opacity < 1 || (image.isMostlyBlended && !isCutOut))
      material["alphaMode"] = "BLEND";
    else if (image.hasHoles || isCutOut)
      material["alphaMode"] = "MASK";
  }
  if (kind == SurfaceKind::Sky || (batch.finish.traits & (kSky | kLava)) != 0) {
    constexpr const char* kUnlit = "KHR_materials_unlit";
    glb_.useExtension(kUnlit);
    material["extensions"][kUnlit] = nlohmann::json::object();
  }
  const auto [entry, isNew] = materialByJson_.try_emplace(material.dump());
  if (isNew) entry->second = glb_.add("materials", std::move(material));
  return entry->second;
}

}  // namespace warren::map

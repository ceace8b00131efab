// The materials of a map's glTF. None lets sight through a face that the level takes to be opaque.
#pragma once

#include "compiler/import/gltf/glb_builder.hpp"
#include "compiler/import/map/faces.hpp"
#include "compiler/import/map/mesh/texture_images.hpp"

namespace warren::map {

class MeshMaterials {
 public:
  /// The arguments must outlive it.
  MeshMaterials(const ParsedMap& map, TextureImages& images, GlbBuilder& glb)
      : map_(map), images_(images), glb_(glb) {}

  /// The width and the height by which a texture is mapped, in texels.
  std::array<double, 2> sizeOf(const std::string& texture);

  /// The index of the batch's material, which is added to the glTF if it is new.
  uint32_t materialOf(const Batch& batch);

 private:
  struct Texture {
    TextureImage image;
    uint32_t index = kNone;  ///< It is set once a material uses the texture.
  };

  Texture& textureOf(const std::string& name);
  uint32_t indexOf(const std::string& name);
  double opacityOf(const Batch& batch, const TextureImage& image) const;

  const ParsedMap& map_;
  TextureImages& images_;
  GlbBuilder& glb_;
  std::map<std::string, Texture> textures_;
  std::map<std::string, uint32_t> materialByJson_;
};

}  // namespace warren::map

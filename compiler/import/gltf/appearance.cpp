#include "compiler/import/gltf/appearance.hpp"

#include <fmt/ranges.h>

#include <numbers>

namespace warren::gltf {
namespace {

JsonValue mainTextureOf(const JsonValue& material) {
  const JsonValue metal = material["pbrMetallicRoughness"];
  const JsonValue glossy = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
  for (const JsonValue& texture :
       {metal["baseColorTexture"], glossy["diffuseTexture"], material["emissiveTexture"],
        material["normalTexture"], metal["metallicRoughnessTexture"]})
    if (texture) return texture;
  return material["occlusionTexture"];
}

double numberOr(const JsonValue& value, double absent) { return value ? value.number() : absent; }

}  // namespace

bool isSeeThrough(const JsonValue& material) {
  const JsonValue transmission = material["extensions"]["KHR_materials_transmission"];
  // An opaque material ignores its alpha.
  const std::string_view alphaMode = material["alphaMode"].text();
  return numberOr(transmission["transmissionFactor"], 0) > 0 || alphaMode == "BLEND" ||
         alphaMode == "MASK";
}

TextureMapping::TextureMapping(const JsonValue& material) {
  const JsonValue texture = mainTextureOf(material);
  const JsonValue transform = texture["extensions"]["KHR_texture_transform"];
  set_ = transform["texCoord"].wholeNumberOr(texture["texCoord"].wholeNumberOr(0));
  transform["offset"].read(offset_);
  transform["scale"].read(scale_);
  rotation_ = numberOr(transform["rotation"], 0);
}

void TextureMapping::transform(Components& coordinates) const {
  const double cosine = std::cos(rotation_);
  const double sine = std::sin(rotation_);
  for (size_t at = 0; at < coordinates.size(); at += 2) {
    const double u = coordinates[at] * scale_[0];
    const double v = coordinates[at + 1] * scale_[1];
    // The turn is counter-clockwise in a picture whose v runs down.
    coordinates[at] = offset_[0] + cosine * u + sine * v;
    coordinates[at + 1] = offset_[1] - sine * u + cosine * v;
  }
}

Properties describeLight(const JsonValue& light) {
  std::array<double, 3> colour{1, 1, 1};
  light["color"].read(colour);
  Properties properties = {{"light", std::string(light["type"].text())},
                           {"color", fmt::format("[{}]", fmt::join(colour, ","))},
                           {"intensity", fmt::to_string(numberOr(light["intensity"], 1))}};
  if (const JsonValue range = light["range"]) properties["range"] = fmt::to_string(range.number());
  if (light["type"].text() == "spot") {
    const JsonValue spot = light["spot"];
    properties["innerConeAngle"] = fmt::to_string(numberOr(spot["innerConeAngle"], 0));
    properties["outerConeAngle"] =
        fmt::to_string(numberOr(spot["outerConeAngle"], std::numbers::pi / 4));
  }
  return properties;
}

}  // namespace warren::gltf

// Custom properties, which Assimp mixes with a format's own fields in a node's metadata.
#include <nlohmann/json.hpp>

#include "compiler/import/assimp/conversion.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// Assimp drops the flag that tells FBX's own fields from the artist's, so they go by name.
constexpr std::string_view kFbxModelFields =
    "AxisLen DefaultAttributeIndex Freeze GeometricRotation GeometricScaling GeometricTranslation "
    "InheritType IsNull LODBox Lcl?Rotation Lcl?Scaling Lcl?Translation LookAtProperty "
    "MaxDampRange? MaxDampStrength? MaxHandle MinDampRange? MinDampStrength? MultiTake "
    "NegativePercentShapeSupport PostRotation PreRotation PreferedAngle? QuaternionInterpolate "
    "RotationActive RotationMax RotationMax? RotationMin RotationMin? RotationOffset RotationOrder "
    "RotationPivot RotationSpaceForLimitOnly RotationStiffness? ScalingActive ScalingMax "
    "ScalingMax? ScalingMin ScalingMin? ScalingOffset ScalingPivot Show Translation "
    "TranslationActive TranslationMax TranslationMax? TranslationMin TranslationMin? UDP3DSMAX "
    "UpVectorProperty UserProperties Visibility Visibility?Inheritance currentUVSet filmboxTypeID "
    "lockInfluenceWeights";
constexpr std::string_view kFbxMaterialFields =
    "Ambient AmbientColor AmbientFactor Bump BumpFactor Diffuse DiffuseColor DiffuseFactor "
    "DisplacementColor DisplacementFactor Emissive EmissiveColor EmissiveFactor MultiLayer "
    "NormalMap Opacity ReflectionColor ReflectionFactor Reflectivity ShadingModel Shininess "
    "ShininessExponent Specular SpecularColor SpecularFactor TransparencyFactor TransparentColor "
    "VectorDisplacementColor VectorDisplacementFactor";

std::string textOf(const aiString& text) { return validUtf8({text.data, text.length}); }

nlohmann::json toJson(const aiVector3D& v) { return {shortest(v.x), shortest(v.y), shortest(v.z)}; }

nlohmann::json toJson(const aiMetadataEntry& entry) {
  // Assimp 5 has no names for these two, and never gives them.
  constexpr int kInt64 = 8, kUint32 = 9;
  const void* data = entry.mData;
  if (data == nullptr) return nullptr;
  switch (int(entry.mType)) {
    case AI_BOOL:
      return *static_cast<const bool*>(data);
    case AI_INT32:
      return *static_cast<const int32_t*>(data);
    case kUint32:
      return *static_cast<const uint32_t*>(data);
    case kInt64:
      return *static_cast<const int64_t*>(data);
    case AI_UINT64:
      return *static_cast<const uint64_t*>(data);
    case AI_FLOAT:
      return shortest(*static_cast<const float*>(data));
    case AI_DOUBLE:
      return *static_cast<const double*>(data);
    case AI_AISTRING:
      return textOf(*static_cast<const aiString*>(data));
    case AI_AIVECTOR3D:
      return toJson(*static_cast<const aiVector3D*>(data));
    case AI_AIMETADATA: {
      const auto& table = *static_cast<const aiMetadata*>(data);
      nlohmann::json json = nlohmann::json::object();
      for (unsigned i = 0; i < table.mNumProperties; ++i)
        json[textOf(table.mKeys[i])] = toJson(table.mValues[i]);
      return json;
    }
    default:
      return nullptr;
  }
}

/// 3ds Max keeps all of an object's properties in one string, as lines of "key = value".
void addMaxProperties(std::string text, Properties& properties) {
  for (const std::string_view escape : {"&cr;", "&lf;"})
    for (size_t at = 0; (at = text.find(escape, at)) != std::string::npos;)
      text.replace(at, escape.size(), 1, '\n');
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = takeLine(rest);
    const size_t equals = line.find('=');
    if (equals != std::string_view::npos)
      properties.emplace(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 1)));
  }
}

/// A question mark stands for an axis or a space. Case counts: "SHOW" is the artist's.
bool isAmong(std::string_view fields, std::string_view key) {
  auto fits = [](char ofField, char ofKey) { return ofField == '?' || ofField == ofKey; };
  while (!fields.empty())
    if (std::ranges::equal(takeWord(fields), key, fits)) return true;
  return false;
}

bool isBuiltIn(std::string_view key, MeshFormat format) {
  return format == MeshFormat::Fbx ? isAmong(kFbxModelFields, key) : key.starts_with("Collada_");
}

}  // namespace

Properties customProperties(const aiNode& node, MeshFormat format) {
  Properties properties;
  const aiMetadata* table = node.mMetaData;
  for (unsigned i = 0; table != nullptr && i < table->mNumProperties; ++i) {
    const std::string key = textOf(table->mKeys[i]);
    const nlohmann::json value = toJson(table->mValues[i]);
    if (format == MeshFormat::Fbx && key == "UserProperties" && value.is_string())
      addMaxProperties(value, properties);
    if (!value.is_null() && !isBuiltIn(key, format))
      properties[key] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return properties;
}

Properties customProperties(const aiMaterial& material) {
  constexpr std::string_view kFromFile = "$raw.";
  Properties properties;
  for (const aiMaterialProperty* property :
       std::span(material.mProperties, material.mNumProperties)) {
    const std::string key = textOf(property->mKey);
    if (!key.starts_with(kFromFile)) continue;
    const std::string name = key.substr(kFromFile.size());
    // A bar marks the fields of a texture, or of an editor's own shader.
    if (name.find('|') != std::string::npos || isAmong(kFbxMaterialFields, name)) continue;
    aiString text;
    std::array<float, 3> numbers{};
    unsigned count = numbers.size();
    if (property->mType == aiPTI_String && material.Get(key.c_str(), 0, 0, text) == AI_SUCCESS)
      properties[name] = textOf(text);
    else if (material.Get(key.c_str(), 0, 0, numbers.data(), &count) == AI_SUCCESS)
      properties[name] = count == 1 ? fmt::to_string(numbers[0])
                                    : toJson(aiVector3D(numbers[0], numbers[1], numbers[2])).dump();
  }
  return properties;
}

}  // namespace warren

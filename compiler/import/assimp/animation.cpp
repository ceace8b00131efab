// Which nodes the animations in Assimp's scene move.
#include <algorithm>
#include <span>

#include "compiler/import/assimp/conversion.hpp"

namespace warren {
namespace {

bool keysDiffer(const aiVector3D& a, const aiVector3D& b) {
  return (a - b).Length() > 1e-5F * (1 + a.Length());
}

/// A quaternion and its negative are the same rotation.
bool keysDiffer(const aiQuaternion& a, const aiQuaternion& b) {
  return !a.Equal(b, 1e-5F) && !a.Equal({-b.w, -b.x, -b.y, -b.z}, 1e-5F);
}

/// An exporter that bakes a whole scene gives keys to its walls too, which hold them still.
template <class Key>
bool varies(const Key* keys, unsigned count) {
  return std::ranges::any_of(std::span(keys, count), [&](const Key& key) {
    return keysDiffer(keys[0].mValue, key.mValue);
  });
}

}  // namespace

std::set<std::string> namesOfAnimatedNodes(const aiScene& scene) {
  std::set<std::string> names;
  for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
    for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels))
      if (varies(channel->mPositionKeys, channel->mNumPositionKeys) ||
          varies(channel->mRotationKeys, channel->mNumRotationKeys) ||
          varies(channel->mScalingKeys, channel->mNumScalingKeys))
        names.emplace(channel->mNodeName.C_Str());
    for (const aiMeshMorphAnim* channel :
         std::span(animation->mMorphMeshChannels, animation->mNumMorphMeshChannels)) {
      // Assimp may add a star and the number of the node's mesh.
      const std::string_view name = channel->mName.C_Str();
      names.emplace(name.substr(0, name.rfind('*')));
    }
  }
  return names;
}

}  // namespace warren

#include "compiler/import/gltf/skins.hpp"

#include <algorithm>

#include "compiler/import/gltf/accessor.hpp"
#include "compiler/import/gltf/transforms.hpp"

namespace warren::gltf {
namespace {

/// Where any node stands in the scene. A joint may come after the mesh that it places.
class JointPlacer {
 public:
  struct Placed {
    Mat4d transform;
    bool moves = false;
  };

  JointPlacer(const JsonValue& nodes, const Changes& changes)
      : nodes_(nodes), changes_(changes), parents_(nodes.size(), kNone) {
    for (uint32_t node = 0; node < nodes.size(); ++node)
      for (const JsonValue& child : nodes.at(node)["children"].entries())
        parents_[child.indexInto(nodes)] = node;
  }

  Placed place(uint32_t node) {
    if (node == kNone) return {};
    if (const auto known = placed_.find(node); known != placed_.end()) return known->second;
    const Placed parent = place(parents_[node]);
    return placed_[node] = {parent.transform * localTransform(nodes_.at(node)),
                            parent.moves || changes_.nodes[node].moves};
  }

 private:
  JsonValue nodes_;
  const Changes& changes_;
  std::vector<uint32_t> parents_;
  std::map<uint32_t, Placed> placed_;
};

Skin readSkin(Asset& asset, const JsonValue& source, JointPlacer& placer) {
  constexpr size_t kWidth = 16;
  const JsonValue joints = source["joints"];
  const JsonValue accessor = source["inverseBindMatrices"];
  const Components inverses = accessor ? readAccessor(asset, accessor, kWidth) : Components();
  if (accessor && inverses.size() < kWidth * joints.size())
    throw accessor.error("has fewer matrices than the skin has joints");

  Skin skin;
  for (size_t i = 0; i < joints.size(); ++i) {
    Mat4d inverseBind;
    if (accessor) std::copy_n(&inverses[kWidth * i], kWidth, inverseBind.elements.begin());
    const JointPlacer::Placed joint = placer.place(joints.at(i).indexInto(asset["nodes"]));
    skin.joints.push_back(joint.transform * inverseBind);
    if (joint.moves) skin.moves = true;
  }
  return skin;
}

}  // namespace

std::vector<Skin> readSkins(Asset& asset, const Changes& changes) {
  std::vector<Skin> skins(asset["skins"].size());
  if (skins.empty()) return skins;
  JointPlacer placer(asset["nodes"], changes);
  for (size_t i = 0; i < skins.size(); ++i)
    skins[i] = readSkin(asset, asset["skins"].at(i), placer);
  return skins;
}

}  // namespace warren::gltf

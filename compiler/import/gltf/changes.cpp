#include "compiler/import/gltf/changes.hpp"

#include <algorithm>

#include "compiler/import/gltf/accessor.hpp"
#include "compiler/import/gltf/physics.hpp"
#include "compiler/support/text.hpp"

namespace warren::gltf {
namespace {

/// Whether two translations, rotations or scales differ by no more than an exporter's rounding.
bool isSameKey(std::span<const double> a, std::span<const double> b) {
  auto isMultiple = [&](double sign) {
    return std::ranges::equal(a, b, [&](double x, double y) {
      return std::abs(x - sign * y) <= 1e-5 + 1e-6 * std::abs(x);
    });
  };
  // A quaternion and its negative are the same rotation.
  return isMultiple(1) || (a.size() == 4 && isMultiple(-1));
}

/// Removes the first step from a JSON pointer such as "/nodes/3/scale", and returns it.
std::string_view takeStep(std::string_view& pointer) {
  if (pointer.starts_with('/')) pointer.remove_prefix(1);
  const std::string_view step = pointer.substr(0, pointer.find('/'));
  pointer.remove_prefix(step.size());
  return step;
}

class ChangeFinder {
 public:
  explicit ChangeFinder(Asset& asset) : asset_(asset), nodes_(asset["nodes"]) {
    changes_.nodes.resize(nodes_.size());
    changes_.turnsClear.resize(asset["materials"].size());
  }

  Changes find() && {
    for (size_t node = 0; node < nodes_.size(); ++node) {
      const JsonValue visible = nodes_.at(node)["extensions"]["KHR_node_visibility"]["visible"];
      changes_.nodes[node] = {isSimulated(nodes_.at(node)), visible && !visible.flag()};
    }
    for (const JsonValue& animation : asset_["animations"].entries())
      for (const JsonValue& channel : animation["channels"].entries())
        readChannel(channel, animation["samplers"]);
    for (const JsonValue& graph : asset_["extensions"]["KHR_interactivity"]["graphs"].entries())
      readBehaviours(graph);
    return std::move(changes_);
  }

 private:
  void readChannel(const JsonValue& channel, const JsonValue& samplers) {
    const JsonValue target = channel["target"];
    if (!target["node"])
      return notePointer(target["extensions"]["KHR_animation_pointer"]["pointer"].text());
    const uint32_t node = target["node"].indexInto(nodes_);
    const JsonValue keys = channel["sampler"].entryOf(samplers)["output"];
    if (!staysAtRest(nodes_.at(node), target["path"].text(), keys))
      changes_.nodes[node].moves = true;
  }

  /// An exporter that bakes a whole scene gives keys to its walls too, which hold them still.
  bool staysAtRest(const JsonValue& node, std::string_view path, const JsonValue& keys) {
    Components rest;
    if (path == "translation") rest = {0, 0, 0};
    if (path == "rotation") rest = {0, 0, 0, 1};
    if (path == "scale") rest = {1, 1, 1};
    if (rest.empty()) return false;
    node[path].read(rest);
    return isSameKey(rest, heldKey(keys, rest.size()));
  }

  /// The value that all of an accessor's keys have. It is empty if they differ.
  const Components& heldKey(const JsonValue& accessor, size_t width) {
    const auto [entry, isNew] = heldKeys_.try_emplace(accessor.wholeNumber());
    if (!isNew) return entry->second;
    const Components components = readAccessor(asset_, accessor, width);
    const std::span keys(components);
    for (size_t at = 0; at < keys.size(); at += width)
      if (!isSameKey(keys.first(width), keys.subspan(at, width))) return entry->second;
    if (!keys.empty()) entry->second.assign(components.data(), components.data() + width);
    return entry->second;
  }

  /// A pointer may name an input in place of an index, as in "/nodes/{gate}/scale". An input that
  /// is only worked out in play cannot be followed.
  void readBehaviours(const JsonValue& graph) {
    for (const JsonValue& behaviour : graph["nodes"].entries()) {
      const std::string_view operation =
          behaviour["declaration"].entryOf(graph["declarations"])["op"].text();
      if (operation != "pointer/set" && operation != "pointer/interpolate") continue;
      std::string pointer(behaviour["configuration"]["pointer"]["value"].at(0).text());
      const size_t open = pointer.find('{');
      const size_t close = pointer.find('}', open);
      if (close != std::string::npos) {
        const std::string input = pointer.substr(open + 1, close - open - 1);
        if (const JsonValue index = behaviour["values"][input]["value"].at(0))
          pointer.replace(open, close + 1 - open, fmt::to_string(index.number()));
      }
      notePointer(pointer);
    }
  }

  /// Notes a change to what a pointer of glTF's object model leads to.
  void notePointer(std::string_view pointer) {
    const std::string_view list = takeStep(pointer);
    const size_t index = toNumber<size_t>(takeStep(pointer)).value_or(SIZE_MAX);
    if (list == "materials" && index < changes_.turnsClear.size() &&
        pointer.ends_with("/transmissionFactor"))
      changes_.turnsClear[index] = true;
    if (list != "nodes" || index >= changes_.nodes.size()) return;
    if (pointer == "/extensions/KHR_node_visibility/visible")
      changes_.nodes[index].mayVanish = true;
    const std::string_view property = takeStep(pointer);
    if (property != "extensions" && property != "extras") changes_.nodes[index].moves = true;
  }

  Asset& asset_;
  JsonValue nodes_;
  Changes changes_;
  std::map<uint32_t, Components> heldKeys_;
};

}  // namespace

Changes findChanges(Asset& asset) { return ChangeFinder(asset).find(); }

}  // namespace warren::gltf

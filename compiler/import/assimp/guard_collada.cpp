// Assimp expands <instance_node> by recursion, wherever it leads.
#include <unordered_map>
#include <unordered_set>

#include "compiler/import/assimp/guards.hpp"
#include "compiler/import/node_graph.hpp"
#include "compiler/import/source.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// Removes the next tag from `text`, and returns what is between its brackets.
std::string_view takeTag(std::string_view& text) {
  text.remove_prefix(std::min(text.find('<'), text.size()));
  const std::string_view close = text.starts_with("<!--")        ? "-->"
                                 : text.starts_with("<![CDATA[") ? "]]>"
                                                                 : ">";
  const size_t end = text.find(close);
  if (end == std::string_view::npos) throw truncatedFile("</COLLADA> is missing");
  const std::string_view tag = text.substr(1, end - 1);
  text.remove_prefix(end + close.size());
  return tag;
}

/// The value of one of a tag's attributes, or nothing.
std::string_view attribute(std::string_view attributes, std::string_view name) {
  while (true) {
    const size_t open = attributes.find_first_of("\"'");
    if (open == std::string_view::npos) return {};
    const size_t close = attributes.find(attributes[open], open + 1);
    if (close == std::string_view::npos) return {};
    if (trimmed(attributes.substr(0, attributes.find('='))) == name)
      return attributes.substr(open + 1, close - open - 1);
    attributes.remove_prefix(close + 1);
  }
}

/// Which of the scene's nodes place which others, and which geometries.
class Instances {
 public:
  void read(std::string_view element, std::string_view attributes) {
    if (element == "node" || element == "visual_scene") {
      openNode(attributes);
    } else if (element == "geometry") {
      geometry_ = attribute(attributes, "id");
    } else if (element == "triangles" || element == "polylist" || element == "polygons") {
      graph_.addTriangles(numberOf(geometries_, geometry_),
                          toNumber<uint32_t>(attribute(attributes, "count")).value_or(0),
                          geometry_);
    } else if (!open_.empty() && (element == "/node" || element == "/visual_scene")) {
      open_.pop_back();
    } else if (!open_.empty() && (element == "instance_node" || element == "instance_geometry")) {
      const std::string_view url = attribute(attributes, "url");
      if (!url.starts_with('#'))
        throw InputError("it places \"{}\" from another file; export the level as one file", url);
      graph_.addChild(open_.back(),
                      numberOf(element == "instance_node" ? nodes_ : geometries_, url.substr(1)));
    }
  }

  const NodeGraph& graph() const { return graph_; }

 private:
  using Ids = std::unordered_map<std::string_view, uint64_t>;

  uint64_t numberOf(Ids& ids, std::string_view id) {
    return ids.try_emplace(id, nextNumber_++).first->second;
  }

  void openNode(std::string_view attributes) {
    // Exporters repeat ids. The first node keeps one, so that a repeat is not taken for a cycle.
    const std::string_view id = attribute(attributes, "id");
    const std::string_view key = id.empty() ? attribute(attributes, "name") : id;
    const uint64_t node = declared_.insert(key).second ? numberOf(nodes_, key) : nextNumber_++;
    if (!open_.empty()) graph_.addChild(open_.back(), node);
    if (!attributes.ends_with('/')) open_.push_back(node);
  }

  NodeGraph graph_;
  Ids nodes_, geometries_;
  std::unordered_set<std::string_view> declared_;
  std::vector<uint64_t> open_;
  std::string_view geometry_;
  uint64_t nextNumber_ = 1;
};

}  // namespace

void guardCollada(Source& source) {
  source.bytes = decodeText(std::move(source.bytes));
  Instances instances;
  for (std::string_view text = source.bytes;;) {
    std::string_view attributes = takeTag(text);
    const std::string_view element = takeWord(attributes);
    if (element == "/COLLADA") return instances.graph().checkExpansion();
    instances.read(element, attributes);
    if (element == "node" && attribute(attributes, "type") == "JOINT")
      source.bones.emplace(attribute(attributes, "name"));
  }
}

}  // namespace warren

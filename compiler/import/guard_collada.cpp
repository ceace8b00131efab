// Assimp expands <instance_node> by recursion, wherever it leads.
#include <unordered_map>

#include "compiler/import/guards.hpp"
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

}  // namespace

void guardCollada(std::string& bytes) {
  bytes = decodeText(std::move(bytes));
  NodeGraph graph;
  uint64_t nodeCount = 0;
  std::unordered_map<std::string_view, uint64_t> nodeById;
  auto nodeWithId = [&](std::string_view id) {
    return id.empty() ? nodeCount++ : nodeById.try_emplace(id, nodeCount++).first->second;
  };

  std::vector<uint64_t> open;
  for (std::string_view text = bytes;;) {
    std::string_view tag = takeTag(text);
    const bool isClosed = tag.ends_with('/');
    const std::string_view name = takeWord(tag);
    if (name == "/COLLADA") break;
    if (name == "node" || name == "visual_scene") {
      // Some exporters repeat ids, which must not look like a cycle.
      const uint64_t node = nodeCount++;
      const std::string_view id = attribute(tag, "id");
      graph.addChild(nodeWithId(id.empty() ? attribute(tag, "name") : id), node);
      if (!open.empty()) graph.addChild(open.back(), node);
      if (!isClosed) open.push_back(node);
    } else if (!open.empty() && (name == "/node" || name == "/visual_scene")) {
      open.pop_back();
    } else if (!open.empty() && name == "instance_node") {
      const std::string_view url = attribute(tag, "url");
      if (!url.starts_with('#'))
        throw InputError("it places \"{}\" from another file; export the level as one file", url);
      graph.addChild(open.back(), nodeWithId(url.substr(1)));
    }
  }
  graph.check();
}

}  // namespace warren

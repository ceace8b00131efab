// Assimp expands <instance_node> by recursion, wherever it leads.
#include <pugixml.hpp>
#include <unordered_map>

#include "compiler/import/assimp/guards.hpp"
#include "compiler/import/node_graph.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// Finds the elements that `url` attributes refer to.
class UrlTargets {
 public:
  /// Exporters repeat ids, and the first element keeps one. Assimp falls back on names.
  explicit UrlTargets(const pugi::xpath_node_set& elements) {
    for (const char* key : {"id", "name"})
      for (const pugi::xpath_node& element : elements)
        targets_.emplace(element.node().attribute(key).value(), element.node());
  }

  /// The target is a null node if the file lacks it.
  pugi::xml_node targetOf(pugi::xml_node instance) const {
    const std::string_view url = instance.attribute("url").value();
    if (!url.starts_with('#'))
      throw InputError("it places \"{}\" from another file; export the level as one file", url);
    const auto target = targets_.find(url.substr(1));
    return target == targets_.end() ? pugi::xml_node() : target->second;
  }

 private:
  std::unordered_map<std::string_view, pugi::xml_node> targets_;
};

/// Which nodes place which others, and which geometries. Each element is numbered by its
/// hash_value(), which is its address and so is unique.
NodeGraph graphOfCollada(const pugi::xml_document& document) {
  const pugi::xpath_node_set nodes = document.select_nodes("//node | //visual_scene");
  const pugi::xpath_node_set geometries = document.select_nodes("//geometry");
  const UrlTargets nodeTargets(nodes);
  const UrlTargets geometryTargets(geometries);

  NodeGraph graph;
  for (const pugi::xpath_node& found : geometries) {
    const pugi::xml_node geometry = found.node();
    for (const char* primitive : {"triangles", "polylist", "polygons"})
      for (const pugi::xml_node faces : geometry.child("mesh").children(primitive))
        graph.addTriangles(geometry.hash_value(), faces.attribute("count").as_uint(),
                           geometry.attribute("id").value());
  }
  for (const pugi::xpath_node& found : nodes) {
    const pugi::xml_node node = found.node();
    for (const pugi::xml_node child : node.children("node"))
      graph.addChild(node.hash_value(), child.hash_value());
    for (const pugi::xml_node instance : node.children("instance_node"))
      graph.addChild(node.hash_value(), nodeTargets.targetOf(instance).hash_value());
    for (const pugi::xml_node instance : node.children("instance_geometry"))
      graph.addChild(node.hash_value(), geometryTargets.targetOf(instance).hash_value());
  }
  return graph;
}

}  // namespace

void guardCollada(MeshFile& file) {
  file.bytes = decodeText(std::move(file.bytes));
  if (file.bytes.rfind("</COLLADA") == std::string::npos)
    throw truncatedFile("</COLLADA> is missing");

  // Only elements and attributes matter here.
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(file.bytes.data(), file.bytes.size(),
                           pugi::parse_minimal | pugi::parse_escapes, pugi::encoding_utf8);
  if (!parsed)
    throw InputError("it is not valid XML at byte {} ({}); export it again", parsed.offset,
                     parsed.description());
  graphOfCollada(document).checkExpansion();
  for (const pugi::xpath_node& name : document.select_nodes("//node[@type='JOINT']/@name"))
    file.bones.emplace(name.attribute().value());
}

}  // namespace warren

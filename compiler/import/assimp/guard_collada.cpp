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

  /// The element is a null node if the file lacks it.
  pugi::xml_node find(std::string_view url) const {
    const auto target = url.starts_with('#') ? targets_.find(url.substr(1)) : targets_.end();
    return target == targets_.end() ? pugi::xml_node() : target->second;
  }

  /// What an instance places. Throws an InputError if that is in another file.
  pugi::xml_node targetOf(pugi::xml_node instance) const {
    const std::string_view url = instance.attribute("url").value();
    if (!url.starts_with('#'))
      throw InputError("it places \"{}\" from another file; export the level as one file", url);
    return find(url);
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

/// Exporters put <double_sided> in several places of an effect, and Assimp looks in only one.
void listTwoSidedMaterials(const pugi::xml_document& document, MeshFile& file) {
  const UrlTargets effects(document.select_nodes("//effect"));
  for (const pugi::xpath_node& instance : document.select_nodes("//material/instance_effect")) {
    const pugi::xml_node effect = effects.find(instance.node().attribute("url").value());
    auto saysTwoSided = [](pugi::xml_node element) {
      return element.name() == std::string_view("double_sided") && element.text().as_bool();
    };
    if (!effect.find_node(saysTwoSided)) continue;
    const pugi::xml_node material = instance.parent();
    const std::string name = material.attribute("name").value();
    file.isTwoSidedByMaterial[name.empty() ? material.attribute("id").value() : name] = true;
  }
}

}  // namespace

void guardCollada(MeshFile& file) {
  file.bytes = decodeText(std::move(file.bytes));
  if (file.bytes.rfind("</COLLADA") == std::string::npos)
    throw truncatedFile("</COLLADA> is missing");

  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      file.bytes.data(), file.bytes.size(),
      pugi::parse_minimal | pugi::parse_escapes | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (!parsed)
    throw InputError("it is not valid XML at byte {} ({}); export it again", parsed.offset,
                     parsed.description());
  graphOfCollada(document).checkExpansion();
  listTwoSidedMaterials(document, file);
  for (const pugi::xpath_node& name : document.select_nodes("//node[@type='JOINT']/@name"))
    file.bones.emplace(name.attribute().value());
}

}  // namespace warren

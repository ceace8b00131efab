// Assimp follows the references between IFC entities by recursion, and without a check.
#include <algorithm>

#include "compiler/import/assimp/guards.hpp"
#include "compiler/import/assimp/ifc_shapes.hpp"
#include "compiler/import/node_graph.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

constexpr std::string_view kIfcRemedy =
    "convert the file to glTF, as IfcOpenShell's IfcConvert does";

// The places of some arguments: those of any product, and those of a relation between two things.
constexpr size_t kGlobalIdAt = 0, kProductNameAt = 2, kShapeAt = 6;
constexpr size_t kRelatingAt = 4, kRelatedAt = 5;

void checkReferences(const ifc::Entities& entities) {
  NodeGraph graph;
  for (const auto& [number, entity] : entities) {
    for (const uint64_t reference : ifc::referencesIn(entity.arguments)) {
      if (!entities.contains(reference))
        throw InputError("its entity #{} refers to #{}, which it lacks; export it again", number,
                         reference);
      graph.addChild(number, reference);
    }
    if (entity.type != "IFCRELAGGREGATES") continue;
    const std::vector<uint64_t> whole = ifc::referencesIn(entity.argument(kRelatingAt));
    for (const uint64_t member : ifc::referencesIn(entity.argument(kRelatedAt)))
      if (!whole.empty()) graph.addChild(whole[0], member);
  }
  graph.checkDepth();
}

/// A surface style starts with its name and its side: .POSITIVE., .NEGATIVE. or .BOTH. Assimp drops
/// the spaces from the name.
void noteOneSidedStyle(const ifc::Entity& style, MeshFile& file) {
  if (style.argument(1) == ".BOTH.") return;
  std::string name(style.argument(0) == "$" ? "IfcSurfaceStyle_Unnamed" : style.text(0));
  std::erase_if(name, isBlank);
  file.isTwoSidedByMaterial[name] = false;
}

std::set<uint64_t> productsWithOpenings(const ifc::Entities& entities) {
  std::set<uint64_t> products;
  for (const auto& [number, entity] : entities)
    if (entity.type == "IFCRELVOIDSELEMENT")
      for (const uint64_t product : ifc::referencesIn(entity.argument(kRelatingAt)))
        products.insert(product);
  return products;
}

/// Lists the products that should get faces, and takes away each shape that Assimp would misread.
void checkProducts(const ifc::Entities& entities, MeshFile& file) {
  const std::set<uint64_t> withOpenings = productsWithOpenings(entities);
  ifc::ShapeJudge judge(entities);
  for (const auto& [number, entity] : entities) {
    const std::string_view shape = entity.argument(kShapeAt);
    if (!shape.starts_with('#') || entity.type == "IFCSPACE" || entity.type == "IFCANNOTATION")
      continue;
    const uint64_t shapeNumber = ifc::referencesIn(shape)[0];
    if (entities.at(shapeNumber).type != "IFCPRODUCTDEFINITIONSHAPE") continue;

    const ifc::ShapeVerdict verdict = judge.judge(shapeNumber);
    const std::string name = validUtf8(entity.text(kProductNameAt));
    if (!verdict.unsupported.empty()) {
      file.losses.push_back(
          {DiagnosticCode::UnsupportedShape,
           fmt::format("the shape of #{} has an {}, which cannot be read rightly; {}", number,
                       verdict.unsupported, kIfcRemedy),
           name});
      char* unset = &file.bytes[size_t(shape.data() - file.bytes.data())];
      std::fill_n(unset, shape.size(), ' ');
      *unset = '$';
      continue;
    }
    // Revit lists openings for its cupboards too, and those lead nowhere.
    const bool needsCutting =
        withOpenings.contains(number) && entity.type != "IFCFURNISHINGELEMENT";
    if (needsCutting && !verdict.uncuttable.empty())
      file.losses.push_back({DiagnosticCode::UncutOpening,
                             fmt::format("the openings of #{} cannot be cut from its {}; {}",
                                         number, verdict.uncuttable, kIfcRemedy),
                             name});
    if (verdict.hasSolid && entity.type != "IFCOPENINGELEMENT")
      file.products.emplace(entity.text(kGlobalIdAt), name);
  }
}

}  // namespace

void guardIfc(MeshFile& file) {
  file.bytes = decodeText(std::move(file.bytes));
  if (file.bytes.rfind("END-ISO-10303-21") == std::string::npos)
    throw truncatedFile("\"END-ISO-10303-21\" is missing");

  const auto [entities, schema] = ifc::parse(file.bytes);
  // Assimp takes any schema for 2x3, and crashes on the first entity that is newer.
  if (!matchesPattern("IFC2*", schema))
    throw InputError("its schema is \"{}\", and only IFC2X3 is read; export it as that, or {}",
                     schema, kIfcRemedy);
  checkReferences(entities);
  for (const auto& [number, entity] : entities)
    if (entity.type == "IFCSURFACESTYLE") noteOneSidedStyle(entity, file);
  checkProducts(entities, file);
}

void reportMissingProducts(const MeshFile& file, Model& model) {
  std::map<std::string, std::string> missing = file.products;
  for (const Model::Node& node : model.nodes) {
    if (node.meshes.empty()) continue;
    // Assimp ends a product's name with an underscore and its GlobalId, which may have more of
    // them.
    const std::string& name =
        (node.role == Model::Role::Piece ? model.nodes[node.parent] : node).name;
    for (size_t at = name.find('_'); at != std::string::npos; at = name.find('_', at + 1))
      missing.erase(name.substr(at + 1));
  }
  for (const auto& [id, name] : missing)
    model.diagnostics.push_back(
        {DiagnosticCode::UnsupportedShape,
         fmt::format("the product {} gave no faces, or is in no site or building; {}", id,
                     kIfcRemedy),
         name});
}

}  // namespace warren

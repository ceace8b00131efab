// Assimp's exporters hold positions as floats, which would move a level that lies far from zero.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "compiler/export/overlay.hpp"
#include "compiler/import/gltf/glb_builder.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

using nlohmann::json;

/// An object's faces over shared vertices. Those that rounding has collapsed are left out.
struct IndexedFaces {
  explicit IndexedFaces(const Overlay::Object& object) {
    std::map<std::array<float, 3>, uint32_t> indices;
    for (const Polygon& polygon : object.faces) {
      std::vector<uint32_t> face;
      for (Vec3d corner : polygon) {
        const auto [x, y, z] = Vec3(corner);
        const auto [entry, isNew] = indices.try_emplace({x, y, z}, uint32_t(vertices.size()));
        if (isNew) vertices.push_back({x, y, z});
        if (std::ranges::count(face, entry->second) == 0) face.push_back(entry->second);
      }
      if (face.size() >= 3) faces.push_back(std::move(face));
    }
  }

  std::vector<Vec3> vertices;
  std::vector<std::vector<uint32_t>> faces;
};

double linear(double srgb) {
  return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

class GlbWriter {
 public:
  std::string write(const Overlay& overlay, double scale) && {
    json root = {{"name", "warren"},
                 {"translation", GlbBuilder::listOf(overlay.origin / scale)},
                 {"scale", GlbBuilder::listOf(Vec3d{1, 1, 1} / scale)},
                 {"extras", {{"warren_kind", "ignored"}}}};
    for (const Overlay::Collection& collection : overlay.collections) {
      json children;
      for (const Overlay::Object& object : collection.objects)
        if (const IndexedFaces mesh(object); !mesh.faces.empty())
          children.push_back(addObject(object, mesh, collection));
      if (!children.empty())
        root["children"].push_back(
            glb_.add("nodes", {{"name", collection.name}, {"children", children}}));
    }
    glb_.document["scene"] =
        glb_.add("scenes", {{"nodes", json::array({glb_.add("nodes", root)})}});
    return std::move(glb_).bytes();
  }

 private:
  size_t materialFor(Colour colour, const Overlay::Collection& collection) {
    const std::string name = fmt::format("{}_{:06x}", collection.name, colour);
    if (const auto known = materials_.find(name); known != materials_.end()) return known->second;
    const json factor = {linear(channel(colour, 0)), linear(channel(colour, 1)),
                         linear(channel(colour, 2)), collection.opacity};
    return materials_[name] = glb_.add(
               "materials",
               {{"name", name},
                {"pbrMetallicRoughness", {{"baseColorFactor", factor}, {"metallicFactor", 0}}},
                {"alphaMode", collection.opacity < 1 ? "BLEND" : "OPAQUE"},
                {"doubleSided", true}});
  }

  size_t addObject(const Overlay::Object& object, const IndexedFaces& mesh,
                   const Overlay::Collection& collection) {
    std::vector<uint32_t> indices;
    for (const auto& face : mesh.faces)
      for (size_t i = 2; i < face.size(); ++i)
        indices.insert(indices.end(), {face[0], face[i - 1], face[i]});

    json primitive = {{"material", materialFor(object.colour, collection)}};
    primitive["attributes"]["POSITION"] = glb_.addPositions(mesh.vertices);
    primitive["indices"] = glb_.addIndices(indices);
    const std::string name = printable(object.name);
    const size_t index =
        glb_.add("meshes", {{"name", name}, {"primitives", json::array({primitive})}});
    return glb_.add("nodes", {{"name", name}, {"mesh", index}, {"extras", object.properties}});
  }

  GlbBuilder glb_;
  std::map<std::string, size_t> materials_;
};

/// A space would end the name, a hash start a comment, and a backslash join the next line.
std::string objName(std::string_view name) {
  std::string safe = printable(name);
  std::ranges::replace_if(
      safe, [](char c) { return c == ' ' || c == '#' || c == '\\'; }, '_');
  return safe;
}

}  // namespace

std::string glbBytes(const Overlay& overlay, const ImportSettings& source) {
  return GlbWriter().write(overlay, source.scale);
}

std::string objText(const Overlay& overlay, const ImportSettings& source) {
  std::string text = "# Written by warren\n";
  const auto out = std::back_inserter(text);
  size_t firstVertex = 1;
  for (const Overlay::Collection& collection : overlay.collections) {
    for (const Overlay::Object& object : collection.objects) {
      const IndexedFaces mesh(object);
      if (mesh.faces.empty()) continue;
      fmt::format_to(out, "o {}\n", objName(object.name));
      for (Vec3 vertex : mesh.vertices) {
        Vec3d point = (overlay.origin + Vec3d(vertex)) / source.scale;
        if (source.up == UpAxis::Z) point = {point.x, -point.z, point.y};
        fmt::format_to(out, "v {:.12g} {:.12g} {:.12g}\n", point.x, point.y, point.z);
      }
      for (const auto& face : mesh.faces) {
        text += 'f';
        for (uint32_t corner : face) fmt::format_to(out, " {}", firstVertex + corner);
        text += '\n';
      }
      firstVertex += mesh.vertices.size();
    }
  }
  return text;
}

}  // namespace warren

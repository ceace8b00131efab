#include "compiler/import/obj/obj.hpp"

#include <unordered_map>

#include "compiler/import/obj/obj_text.hpp"
#include "compiler/import/triangulate.hpp"
#include "compiler/support/input_error.hpp"

namespace warren {
namespace {

/// A run of faces with one object, group and material becomes one mesh, under a node of its own.
class ObjParser {
 public:
  ObjParser(std::string_view text, bool keepTextureCoordinates)
      : statements_(text), keepTextureCoordinates_(keepTextureCoordinates) {}

  Obj parse() && {
    while (!statements_.atEnd()) {
      const std::string_view statement = statements_.next();
      try {
        read(statement);
      } catch (const InputError& error) {
        throw InputError("line {}: {}", statements_.line(), error.what());
      }
    }
    return std::move(obj_);
  }

 private:
  struct Position {
    Vec3d point;
    uint32_t mesh = kNone;  ///< The last mesh that used it.
    uint32_t indexInMesh = 0;
  };

  void read(std::string_view rest) {
    const std::string_view keyword = takeWord(rest);
    if (keyword == "v") {
      positions_.push_back({{takeReal(rest), takeReal(rest), takeReal(rest)}});
    } else if (keyword == "f" || keyword == "fo") {
      readFace(rest);
    } else if (keyword == "vt" && keepTextureCoordinates_) {
      uvs_.push_back({float(takeReal(rest)), rest.empty() ? 0 : float(takeReal(rest))});
    } else if (keyword == "o") {
      rename(object_, rest);
      rename(group_, "");
    } else if (keyword == "g") {
      rename(group_, rest);
    } else if (keyword == "usemtl") {
      rename(material_, rest);
    } else if (keyword == "mtllib") {
      obj_.materialLibraries.emplace_back(trimmed(rest));
    } else if (keyword == "l" || keyword == "p") {
      ++obj_.model.linesAndPoints;
    } else if (keyword == "surf") {
      throw InputError("free-form surfaces are not supported; export them as polygons");
    } else if (isMangled(keyword)) {
      // To pass over what was meant for a vertex or a face would move or lose faces.
      throw InputError("{:?} is no OBJ keyword; retype it or export the file again",
                       validUtf8(keyword.substr(0, 20)));
    }
  }

  /// Exporters add keywords of their own, but those look like the standard's.
  static bool isMangled(std::string_view keyword) {
    return keyword.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") < 2;
  }

  void rename(std::string& name, std::string_view text) {
    std::string newName = validUtf8(trimmed(text));
    if (newName != name) isInRun_ = false;
    name = std::move(newName);
  }

  static double takeReal(std::string_view& rest) {
    const std::string_view word = takeWord(rest);
    if (word.empty()) throw InputError("a coordinate is missing; export the file again");
    if (const auto value = toReal(word)) return *value;
    throw InputError("\"{}\" is not a finite number; mend or delete that vertex", word);
  }

  /// Indices count from 1, or back from the latest entry if they are negative.
  static size_t toIndex(std::string_view word, size_t count, std::string_view entries) {
    const int64_t number = toNumber<int64_t>(word).value_or(0);
    const int64_t index = number < 0 ? int64_t(count) + number : number - 1;
    if (index < 0 || index >= int64_t(count))
      throw InputError("the index \"{}\" is not one of the {} {} so far; export the file again",
                       word, count, entries);
    return size_t(index);
  }

  void readFace(std::string_view rest) {
    if (!isInRun_) startRun();
    Model::Mesh& mesh = obj_.model.meshes.back();
    polygon_.clear();
    while (!rest.empty()) polygon_.push_back(addCorner(takeWord(rest), mesh));
    if (polygon_.size() < 3)
      throw InputError("a face has {} vertices and needs 3; the file may have been cut short",
                       polygon_.size());
    triangulator_.triangulate(mesh.vertices, polygon_, mesh.triangles);
  }

  /// A corner is "position", "position/uv", "position//normal" or "position/uv/normal".
  uint32_t addCorner(std::string_view corner, Model::Mesh& mesh) {
    const size_t slash = std::min(corner.find('/'), corner.size());
    Position& position =
        positions_[toIndex(corner.substr(0, slash), positions_.size(), "vertices")];
    const auto meshIndex = uint32_t(obj_.model.meshes.size() - 1);
    if (position.mesh != meshIndex || keepTextureCoordinates_) {
      position.mesh = meshIndex;
      position.indexInMesh = uint32_t(mesh.vertices.size());
      mesh.vertices.push_back(position.point);
    }
    if (keepTextureCoordinates_) {
      corner.remove_prefix(std::min(slash + 1, corner.size()));
      const std::string_view uv = corner.substr(0, corner.find('/'));
      mesh.textureCoordinates.push_back(uv.empty() ? std::array<float, 2>{}
                                                   : uvs_[toIndex(uv, uvs_.size(), "`vt` lines")]);
    }
    return position.indexInMesh;
  }

  void startRun() {
    Model& model = obj_.model;
    // In a file with no `o`, the groups are the objects.
    const std::string& name = object_.empty() ? group_ : object_;
    const auto [object, isNewObject] = nodeByName_.try_emplace(name, uint32_t(model.nodes.size()));
    if (isNewObject) model.nodes.push_back({name});
    const auto [material, isNewMaterial] =
        materialByName_.try_emplace(material_, uint32_t(model.materials.size()));
    if (isNewMaterial) model.materials.push_back({material_});

    model.nodes.push_back(
        {group_, Model::Role::Piece, object->second, {}, {uint32_t(model.meshes.size())}});
    model.meshes.emplace_back().material = material->second;
    isInRun_ = true;
  }

  Statements statements_;
  bool keepTextureCoordinates_;
  Obj obj_;
  std::vector<Position> positions_;
  std::vector<std::array<float, 2>> uvs_;
  std::string object_, group_, material_;
  bool isInRun_ = false;
  std::unordered_map<std::string, uint32_t> nodeByName_, materialByName_;
  std::vector<uint32_t> polygon_;
  Triangulator triangulator_;
};

}  // namespace

Obj parseObj(std::string_view text, bool keepTextureCoordinates) {
  checkIsText(text);
  return ObjParser(text, keepTextureCoordinates).parse();
}

}  // namespace warren

// One mesh file, checked and triangulated, before its nodes are placed in a Scene. A property
// that is not a string is spelled as in JSON.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "warren/compiler/diagnostic.hpp"
#include "warren/compiler/scene.hpp"

namespace warren {

/// What is unset is left to whatever has less say, or to the default.
struct Attributes {
  std::optional<SurfaceKind> kind{};
  std::optional<uint32_t> layers{};
  std::optional<bool> twoSided{};
  std::optional<bool> isStructure{};

  /// Takes whatever `other` sets.
  void overrideWith(const Attributes& other) {
    if (other.kind) kind = other.kind;
    if (other.layers) layers = other.layers;
    if (other.twoSided) twoSided = other.twoSided;
    if (other.isStructure) isStructure = other.isStructure;
  }
};

struct Model {
  struct Material {
    std::string name;  ///< Empty if the file gives none.
    bool isSeeThrough = false;
    Properties properties{};
    uint32_t index = kNone;  ///< In a glTF's `materials`. Without one, a material goes by its name.
  };

  struct Mesh {
    std::vector<Vec3d> vertices;  ///< Only those that a triangle uses.
    std::vector<std::array<uint32_t, 3>> triangles;
    std::vector<std::array<float, 2>> textureCoordinates;  ///< Empty, or one for each vertex.
    uint32_t material = 0;
    uint32_t primitive = kNone;  ///< Its place in a glTF's mesh.
    Properties properties{};
    Attributes implied{};   ///< By the format's own conventions.
    bool isVolume = false;  ///< Whatever properties and rules say. They are for a liquid's surface.
  };

  enum class Role {
    Object,  ///< Has meshes.
    Part,    ///< Has meshes, which belong to its parent's object.
    Empty,   ///< Has neither meshes nor children.
    Group,   ///< Has only children.
    Other,   ///< A light, a camera, a bone, or the format's own scaffolding.
  };

  struct Node {
    std::string name;  ///< Empty if the file gives none.
    Role role = Role::Other;
    uint32_t parent = kNone;  ///< Always an earlier node.
    Mat4d transform{};        ///< To metres with Y up, as far as the file states its conventions.
    std::vector<uint32_t> meshes{};
    Properties properties{};
    std::vector<std::string> aliases{};  ///< Other names by which a rule can pick it.
    /// If there are any, the meshes are placed once by each, within `transform`, as an object each.
    std::vector<Mat4d> instances{};
    ObjectSource source{};                      ///< Its `node` and `mesh`.
    bool isSkinned = false, isMorphed = false;  ///< Neither is applied to the meshes.
  };

  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::vector<Node> nodes;
  double unscaledAxisLength = 1;  ///< What the file's unit makes of an unscaled node's axes.
  uint64_t linesAndPoints = 0;    ///< How many were left out.
  bool hasMadeUpRoot = false;  ///< The first node is the reader's, and adds nothing to the depth.
  bool isUpright = false;      ///< The format has its own setting in place of ImportSettings::up.
  std::vector<Diagnostic> diagnostics;
};

}  // namespace warren

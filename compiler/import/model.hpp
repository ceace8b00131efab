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

/// What one source, such as a material or a rule, says of some faces. An attribute that is unset is
/// left to a weaker source, or to the default.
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
    std::string name;  ///< It is empty if the file gives none.
    bool isSeeThrough = false;
    Properties properties{};
    /// Its index in a glTF's `materials`. In other formats a material goes by its name.
    uint32_t index = kNone;
    bool isTwoSided = false;
  };

  struct Mesh {
    std::vector<Vec3d> vertices;  ///< Each is used by a triangle.
    std::vector<std::array<uint32_t, 3>> triangles;
    std::vector<std::array<float, 2>> textureCoordinates;  ///< Empty, or one for each vertex.
    uint32_t material = 0;
    uint32_t primitive = kNone;  ///< Its place in a glTF's mesh.
    Properties properties{};
    Attributes implied{};  ///< What the format's own conventions say.
    /// It encloses a liquid. Properties and rules are meant for the liquid's surface, not for this.
    bool isVolume = false;
  };

  enum class Role {
    Object,  ///< The node has meshes.
    Part,    ///< The node has meshes, which belong to its parent's object.
    Empty,   ///< The node has neither meshes nor children.
    Group,   ///< The node has only children.
    Other,   ///< A light, a camera, a bone, or the format's own scaffolding.
  };

  struct Node {
    std::string name;  ///< It is empty if the file gives none.
    Role role = Role::Other;
    uint32_t parent = kNone;  ///< A parent comes before its children.
    /// It takes the node's space to metres with Y up, as far as the file states its conventions.
    Mat4d transform{};
    std::vector<uint32_t> meshes{};
    Properties properties{};
    std::vector<std::string> aliases{};  ///< Other names by which a rule can pick it.
    /// If there are any, the meshes are placed once by each, within `transform`, as an object each.
    std::vector<Mat4d> instances{};
    ObjectSource source{};   ///< Only `node` and `mesh` are set.
    bool isSkinned = false;  ///< It has a skin, which is not applied.
    bool isMorphed = false;  ///< It has morph weights, which are not applied.
  };

  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::vector<Node> nodes;
  double unscaledAxisLength = 1;  ///< What the file's unit makes of an unscaled node's axes.
  uint64_t linesAndPoints = 0;    ///< How many lines and points were left out.
  bool hasMadeUpRoot = false;  ///< The first node is the reader's, and adds nothing to the depth.
  bool isUpright = false;      ///< The format has its own setting in place of ImportSettings::up.
  std::vector<Diagnostic> diagnostics;
};

}  // namespace warren

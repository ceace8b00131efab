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
  /// Whether the faces' whole object may move or vanish.
  std::optional<bool> isPart{};
  /// The last kind that `kind` has overridden, apart from Door and Part.
  std::optional<SurfaceKind> kindBeneath{};

  /// What the faces would be if they were no door's and no part's, such as glass.
  std::optional<SurfaceKind> plainKind() const {
    const bool isPlain = kind && kind != SurfaceKind::Door && kind != SurfaceKind::Part;
    return isPlain ? kind : kindBeneath;
  }

  /// Takes whatever `other` sets.
  void overrideWith(const Attributes& other) {
    kindBeneath = other.plainKind() ? other.plainKind() : plainKind();
    if (other.kind) kind = other.kind;
    if (other.layers) layers = other.layers;
    if (other.twoSided) twoSided = other.twoSided;
    if (other.isStructure) isStructure = other.isStructure;
    if (other.isPart) isPart = other.isPart;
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
    SharedProperties properties{};
    Attributes implied{};  ///< What the format's own conventions say.
    /// It encloses a liquid. Properties and rules are meant for the liquid's surface, not for this.
    bool isVolume = false;
  };

  enum class Role {
    Object,  ///< The node has meshes.
    Piece,   ///< The node has meshes, which belong to its parent's object.
    Empty,   ///< The node has neither meshes nor children.
    Group,   ///< The node has only children.
    Other,   ///< A light, a camera, a bone, or the format's own scaffolding.
  };

  struct Node {
    /// How often the node's meshes are placed.
    size_t placements() const { return instances.empty() ? 1 : instances.size(); }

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
    ObjectSource source{};  ///< Only `node` and `mesh` are set.
    /// The point that it turns about, in the space that `transform` leads to, if the format has
    /// one.
    std::optional<Vec3d> pivot{};
    bool moves = false;      ///< The file animates or simulates it, and so all that is under it.
    bool mayVanish = false;  ///< The file hides it, at first or in play, with all that is under it.
    Properties light{};      ///< What kind of light it is, if it is one.
    bool isSeed = false;     ///< The format says that it stands in playable space.
  };

  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::vector<Node> nodes;
  double unscaledAxisLength = 1;  ///< What the file's unit makes of an unscaled node's axes.
  uint64_t linesAndPoints = 0;    ///< How many lines and points were left out.
  bool hasMadeUpRoot = false;   ///< The first node is the reader's, and adds nothing to the depth.
  bool isUpright = false;       ///< The format has its own setting in place of ImportSettings::up.
  bool hasArtistsNames = true;  ///< Its names may follow the conventions of game engines.
  std::vector<Diagnostic> diagnostics;
};

}  // namespace warren

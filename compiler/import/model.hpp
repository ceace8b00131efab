// One mesh file, checked and triangulated, before its nodes are placed in a Scene.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "warren/geometry/transform.hpp"
#include "warren/surface.hpp"

namespace warren {

/// Custom properties. Whatever is not a string is spelled as in JSON.
using Properties = std::map<std::string, std::string>;

struct Model {
  struct Material {
    std::string name;  ///< Empty if the file gives none.
    bool isSeeThrough = false;
  };

  struct Mesh {
    std::vector<Vec3d> vertices;  ///< Only those that a triangle uses.
    std::vector<std::array<uint32_t, 3>> triangles;
    std::vector<std::array<float, 2>> textureCoordinates;  ///< Empty, or one for each vertex.
    uint32_t material = 0;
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
  };

  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::vector<Node> nodes;
  double unscaledAxisLength = 1;  ///< What the file's unit makes of an unscaled node's axes.
  uint64_t linesAndPoints = 0;    ///< How many were left out.
};

}  // namespace warren

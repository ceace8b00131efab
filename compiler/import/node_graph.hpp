// A guard against hierarchies that would exhaust the stack or the memory once they are expanded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "compiler/support/triangle_limit.hpp"

namespace warren {

inline constexpr uint32_t kMaxNodeDepth = 256;
inline constexpr uint64_t kMaxNodes = 2'000'000;

InputError nestedTooDeeply();
InputError tooManyNodes();

/// Nodes, named by any numbers, that may be placed under several parents.
class NodeGraph {
 public:
  void addChild(uint64_t parent, uint64_t child);
  void addTriangles(uint64_t node, double triangles, std::string_view meshName);

  /// Throws an InputError for a cycle, or a chain far longer than kMaxNodeDepth. A format's graph
  /// holds more than its nodes, so the limit itself is checked as they are placed.
  void checkDepth() const { childrenFirst(); }

  /// As checkDepth(), and also if a node would expand into too many nodes or triangles.
  void checkExpansion() const;

 private:
  struct Node {
    std::vector<uint32_t> parents;
    size_t childCount = 0;
    double triangles = 0;
    std::string meshName;
  };

  uint32_t indexOf(uint64_t name);
  std::vector<uint32_t> childrenFirst() const;
  TrianglesByName trianglesByMesh() const;

  std::unordered_map<uint64_t, uint32_t> indices_;
  std::vector<Node> nodes_;
};

}  // namespace warren

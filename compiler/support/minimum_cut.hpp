#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace warren {

/// An edge may be repeated, but may not be a loop.
struct CutEdge {
  uint32_t a, b;
  float weight;
  bool isDirected = false;  ///< Such an edge counts only if `a` is on the source's side.
};

inline constexpr uint32_t kCutSource = 0;
inline constexpr uint32_t kCutSink = 1;

/// Returns, for each vertex, whether it is on the source's side of the lightest cut nearest the
/// source.
std::vector<bool> minimumCut(uint32_t vertices, std::span<const CutEdge> edges);

}  // namespace warren

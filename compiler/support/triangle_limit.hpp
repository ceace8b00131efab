// The refusal of a level with more than kMaxTriangles.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "compiler/support/input_error.hpp"
#include "warren/compiler/scene.hpp"

namespace warren {

/// The count of triangles in each mesh or object, with every instance counted.
using TrianglesByName = std::map<std::string, double>;

inline InputError tooManyTriangles(double total, const TrianglesByName& parts) {
  std::vector<std::pair<std::string, double>> sorted(parts.begin(), parts.end());
  std::ranges::stable_sort(sorted, {}, [](const auto& part) { return -part.second; });
  sorted.resize(std::min<size_t>(sorted.size(), 3));
  std::vector<std::string> heaviest;
  heaviest.reserve(sorted.size());
  for (const auto& [name, triangles] : sorted)
    heaviest.push_back(fmt::format("\"{}\" ({:.12g})", name, triangles));
  return InputError(
      "it makes at least {:.12g} triangles with every instance placed, and the limit is {}; export "
      "less detail or split the level. The heaviest parts: {}",
      total, kMaxTriangles, fmt::join(heaviest, ", "));
}

}  // namespace warren

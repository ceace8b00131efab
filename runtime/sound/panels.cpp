// Neighbouring triangles come at about the same place in a mesh, so a short look back joins the
// halves of a quad, the quads of a row, and the rows of a wall.
#include "runtime/sound/panels.hpp"

#include <optional>

namespace warren {
namespace {

/// Joins two panels along the edges that start at the given corners, if that makes a panel.
std::optional<Panel> joinAlong(const Panel& first, size_t edge, const Panel& second, size_t twin) {
  std::array<Vec3, 6> outline;
  size_t count = 0;
  for (size_t i = 1; i < first.count; ++i) outline[count++] = first.corner(edge + i);
  for (size_t i = 1; i < second.count; ++i) outline[count++] = second.corner(twin + i);

  Panel whole = first;
  whole.count = 0;
  float strays = 0;
  for (size_t i = 0; i < count; ++i) {
    const Vec3 before = outline[(i + count - 1) % count];
    const Vec3 chord = normalise(outline[(i + 1) % count] - before);
    const float juts = dot(cross(outline[i] - before, chord), first.normal);
    strays = std::max(strays, std::abs(dot(outline[i] - outline[0], first.normal)));
    const bool isEndOfSeam = i == 0 || i == first.count - 1;
    if (isEndOfSeam && juts < kMostPanelError / 2) {
      strays = std::max(strays, std::abs(juts));
      if (dot(outline[i] - before, outline[(i + 1) % count] - outline[i]) <= 0) return {};
    } else if (whole.count < whole.corners.size()) {
      whole.corners[whole.count++] = outline[i];
    } else {
      return {};
    }
  }
  whole.error = std::max(first.error, second.error) + 2 * strays;
  if (whole.count < 3 || !(whole.error <= kMostPanelError)) return {};
  whole.corners[3] = whole.corners[whole.count - 1];
  return whole;
}

std::optional<Panel> joinPanels(const Panel& first, const Panel& second) {
  constexpr float kParallel = 0.999F;
  if (dot(first.normal, second.normal) < kParallel || first.door != second.door) return {};
  for (size_t edge = 0; edge < first.count; ++edge)
    for (size_t twin = 0; twin < second.count; ++twin)
      if (first.corners[edge] == second.corner(twin + 1) &&
          first.corner(edge + 1) == second.corners[twin])
        return joinAlong(first, edge, second, twin);
  return {};
}

}  // namespace

void addPanel(std::vector<Panel>& panels, const std::array<Vec3, 3>& triangle, uint32_t door) {
  constexpr size_t kLookBack = 24;
  const auto [a, b, c] = triangle;
  const Vec3d normal = normalise(cross(Vec3d(b) - Vec3d(a), Vec3d(c) - Vec3d(a)));
  if (normal == Vec3d{}) return;
  Panel panel{{a, b, c, c}, 3, Vec3(normal), door, 0};
  for (size_t back = 1; back <= std::min(kLookBack, panels.size()); ++back) {
    const auto other = panels.end() - ptrdiff_t(back);
    if (const auto whole = joinPanels(*other, panel)) {
      panel = *whole;
      panels.erase(other);
      back = 0;
    }
  }
  panels.push_back(panel);
}

}  // namespace warren

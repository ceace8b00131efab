// The colours of the figures, and the things that most of them show.
#pragma once

#include "compiler/plain/plain_method.hpp"
#include "docs/figures/figure.hpp"
#include "warren/warren.hpp"

namespace figures {

using namespace warren;

inline constexpr const char* kInk = "#1c222b";
inline constexpr const char* kSplitter = "#e4572e";
inline constexpr const char* kPortal = "#2f7fe0";
inline constexpr const char* kGrey = "#d3d9e0";
inline constexpr const char* kSeen = "#fbe08a";
inline constexpr std::array kTints = {"#bfe3d0", "#f7d9b0", "#c9d4f7", "#f3c6dd", "#dcebb0"};
inline constexpr Vec3d kEye{1, kEyeHeight, 3};

inline const char* tintOf(uint32_t index) { return kTints[index % kTints.size()]; }

inline Points inDouble(std::span<const Vec3> corners) {
  Points points;
  for (const Vec3 corner : corners) points.emplace_back(corner);
  return points;
}

inline Vec3d middleOf(const Points& polygon) {
  Vec3d middle;
  for (const Vec3d corner : polygon) middle += corner / double(polygon.size());
  return middle;
}

inline Points hugeOn(const Planed& plane) {
  const auto huge = hugePortal(plane, kPaper);
  return {huge.begin(), huge.end()};
}

/// A level, with what the plain method makes of its faces.
struct Subject {
  explicit Subject(const Level& compiled, bool withDetail = true) : level(compiled) {
    for (uint32_t index = 0; index < level.info().triangles; ++index) {
      if (level.triangle(index).isDetail && !withDetail) continue;
      const Points corners = inDouble(level.triangle(index).corners);
      faces.push_back({Planed::fromCorners(corners[0], corners[1], corners[2]), corners});
    }
    tree = plain::buildTree(faces);
    portals = plain::makePortals(tree, faces, kPaper);
  }

  static bool crossesSlice(const Points& polygon) {
    return classifyFace(polygon, Planed{{0, 1, 0}, -kEyeHeight}, 0) == Side::Spanning;
  }

  /// The slice, cut by every wall's plane, so that each piece lies in one leaf and one cell.
  std::vector<Points> pieces() const {
    std::vector<Points> pieces = {hugeOn({{0, 1, 0}, -kEyeHeight})};
    for (const plain::Polygon& face : faces) {
      for (size_t index = pieces.size(); index-- > 0;) {
        if (classifyFace(pieces[index], face.plane, 1e-6) != Side::Spanning) continue;
        pieces.push_back(clip(pieces[index], face.plane));
        pieces[index] = clip(pieces[index], face.plane.flipped());
      }
    }
    return pieces;
  }

  void drawWalls(Figure& figure) const {
    for (const plain::Polygon& face : faces)
      if (crossesSlice(face.corners)) figure.stroke(face.corners, kInk, 0.1);
  }

  /// Fills each piece of the slice that has a cell with `colourOf(cell)`.
  void fillCells(Figure& figure, const auto& colourOf) const {
    for (const Points& piece : pieces())
      if (const uint32_t cell = level.locate(Vec3(middleOf(piece))); cell != kNone)
        figure.fill(piece, colourOf(cell));
  }

  /// Draws what the plain flood reaches from the eye.
  void drawFlood(Figure& figure) const {
    const std::vector<bool> isAir = plain::flood(tree, portals, kEye);
    for (const Points& piece : pieces())
      figure.fill(piece, isAir[tree.leafAt(middleOf(piece))] ? kTints[0] : kGrey);
    for (const auto& [polygon, front, back] : portals)
      if (isAir[front] && crossesSlice(polygon.corners))
        figure.stroke(polygon.corners, kPortal, 0.08);
    drawWalls(figure);
    figure.dot(kEye);
  }

  void drawPortalsAndWalls(Figure& figure) const {
    for (uint32_t index = 0; index < level.info().portals; ++index)
      if (const Points corners = inDouble(level.portal(index).corners); crossesSlice(corners))
        figure.stroke(corners, kPortal, 0.12);
    drawWalls(figure);
  }

  static void drawSplitters(Figure& figure, const plain::Node& node, std::vector<Planed> ancestors,
                            int depth) {
    if (node.isLeaf() || depth == 0) return;
    Points line = hugeOn(node.splitter);
    for (const Planed& ancestor : ancestors) line = clip(line, ancestor);
    if (crossesSlice(line)) figure.stroke(line, kSplitter, 0.05);
    ancestors.push_back(node.splitter);
    drawSplitters(figure, *node.front, ancestors, depth - 1);
    ancestors.back() = node.splitter.flipped();
    drawSplitters(figure, *node.back, ancestors, depth - 1);
  }

  const Level& level;
  std::vector<plain::Polygon> faces;
  plain::Tree tree;
  std::vector<plain::Portal> portals;
};

}  // namespace figures

// Draws what the plain forms and the compiler make of a tiny level. Usage: draw LEVEL.wrn FOLDER
#include <iostream>

#include "compiler/plain/plain_method.hpp"
#include "docs/figures/figure.hpp"
#include "runtime/plain/plain_culling.hpp"

namespace figures {
namespace {

using namespace warren;

constexpr const char* kInk = "#1c222b";
constexpr const char* kSplitter = "#e4572e";
constexpr const char* kPortal = "#2f7fe0";
constexpr const char* kGrey = "#d3d9e0";
constexpr const char* kSeen = "#fbe08a";
constexpr std::array kTints = {"#bfe3d0", "#f7d9b0", "#c9d4f7", "#f3c6dd", "#dcebb0"};
constexpr Vec3d kEye{1, kEyeHeight, 3};

Points inDouble(std::span<const Vec3> corners) {
  Points points;
  for (const Vec3 corner : corners) points.emplace_back(corner);
  return points;
}

Vec3d middleOf(const Points& polygon) {
  Vec3d middle;
  for (const Vec3d corner : polygon) middle += corner / double(polygon.size());
  return middle;
}

Points hugeOn(const Planed& plane) {
  const auto huge = hugePortal(plane, kPaper);
  return {huge.begin(), huge.end()};
}

class Artist {
 public:
  explicit Artist(const Level& level) : level_(level) {
    for (uint32_t index = 0; index < level.info().triangles; ++index) {
      const Points corners = inDouble(level.triangle(index).corners);
      faces_.push_back({Planed::fromCorners(corners[0], corners[1], corners[2]), corners});
    }
    tree_ = plain::buildTree(faces_);
    portals_ = plain::makePortals(tree_, faces_, kPaper);
  }

  Figure tree() const {
    Figure figure;
    for (const auto& [depth, caption] : {std::pair(0, "The walls"),
                                         {1, "The first splitter"},
                                         {2, "One more on each side"},
                                         {99, "Until no face is left"}}) {
      figure.panel(caption);
      drawWalls(figure);
      drawSplitters(figure, *tree_.root, {}, depth);
    }
    return figure;
  }

  Figure portal() const {
    const Planed ancestor = tree_.root->splitter;
    const Planed splitter = tree_.root->front->splitter;
    Figure figure;
    auto step = [&](const char* caption) {
      figure.panel(caption);
      drawWalls(figure);
      figure.stroke(hugeOn(ancestor), kSplitter, 0.04);
    };
    step("A huge portal on a splitter");
    figure.stroke(hugeOn(splitter), kPortal, 0.16);
    step("Clipped by its ancestor");
    figure.stroke(clip(hugeOn(splitter), ancestor), kPortal, 0.16);
    step("Less the faces in its plane");
    for (const auto& [polygon, front, back] : portals_)
      if (polygon.plane.normal == splitter.normal && polygon.plane.offset == splitter.offset &&
          ancestor.faces(middleOf(polygon.corners)) && crossesSlice(polygon.corners))
        figure.stroke(polygon.corners, kPortal, 0.16);

    figure.panel("The flood from a seed");
    const std::vector<bool> isAir = plain::flood(tree_, portals_, kEye);
    for (const Points& piece : pieces())
      figure.fill(piece, isAir[tree_.leafAt(middleOf(piece))] ? kTints[0] : kGrey);
    for (const auto& [polygon, front, back] : portals_)
      if (isAir[front]) figure.stroke(polygon.corners, kPortal, 0.08);
    drawWalls(figure);
    figure.dot(kEye);
    return figure;
  }

  Figure sight() const {
    const uint32_t viewer = level_.locate(Vec3(kEye));
    Figure figure;
    auto step = [&](const char* caption, auto colourOf) {
      figure.panel(caption);
      for (const Points& piece : pieces())
        if (const uint32_t cell = level_.locate(Vec3(middleOf(piece))); cell != kNone)
          figure.fill(piece, colourOf(cell));
    };
    step("Cells and portals", [](uint32_t cell) { return kTints[cell % kTints.size()]; });
    drawPortalsAndWalls(figure);
    step("The cells in one cell's PVS",
         [&](uint32_t cell) { return canSee(level_, viewer, cell) ? kSeen : kGrey; });
    drawPortalsAndWalls(figure);
    figure.dot(kEye);

    step("A view, narrowed at a portal", [](uint32_t) { return kGrey; });
    const auto frustum = Frustum::fromCamera(Vec3(kEye), {1, 0, -0.4F}, {0, 1, 0}, 70, 1);
    for (const auto& [cell, planes] : plain::lookThroughPortals(level_, frustum.value())) {
      for (Points piece : pieces()) {
        if (level_.locate(Vec3(middleOf(piece))) != cell) continue;
        for (const auto [normal, offset] : planes) piece = clip(piece, {Vec3d(normal), offset});
        figure.fill(piece, kSeen);
      }
    }
    drawPortalsAndWalls(figure);
    figure.dot(kEye);
    return figure;
  }

 private:
  static bool crossesSlice(const Points& polygon) {
    return classifyFace(polygon, Planed{{0, 1, 0}, -kEyeHeight}, 0) == Side::Spanning;
  }

  /// The slice, cut by every wall's plane, so that each piece lies in one leaf and one cell.
  std::vector<Points> pieces() const {
    std::vector<Points> pieces = {hugeOn({{0, 1, 0}, -kEyeHeight})};
    for (const plain::Polygon& face : faces_) {
      for (size_t index = pieces.size(); index-- > 0;) {
        if (classifyFace(pieces[index], face.plane, 1e-6) != Side::Spanning) continue;
        pieces.push_back(clip(pieces[index], face.plane));
        pieces[index] = clip(pieces[index], face.plane.flipped());
      }
    }
    return pieces;
  }

  void drawWalls(Figure& figure) const {
    for (const plain::Polygon& face : faces_)
      if (crossesSlice(face.corners)) figure.stroke(face.corners, kInk, 0.1);
  }

  void drawPortalsAndWalls(Figure& figure) const {
    for (uint32_t index = 0; index < level_.info().portals; ++index)
      figure.stroke(inDouble(level_.portal(index).corners), kPortal, 0.12);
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

  const Level& level_;
  std::vector<plain::Polygon> faces_;
  plain::Tree tree_;
  std::vector<plain::Portal> portals_;
};

}  // namespace
}  // namespace figures

int main(int argc, char** argv) try {
  const auto level = warren::Level::open(argc == 3 ? argv[1] : "");
  if (!level) throw std::runtime_error(level.error().message);
  const figures::Artist artist(*level);
  const std::string folder = argv[2];
  artist.tree().save(folder + "/tree.svg");
  artist.portal().save(folder + "/portal.svg");
  artist.sight().save(folder + "/sight.svg");
  return 0;
} catch (const std::exception& error) {
  std::cerr << "usage: draw LEVEL.wrn FOLDER: " << error.what() << '\n';
  return 1;
}

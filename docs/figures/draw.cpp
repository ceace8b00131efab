// Draws what the plain forms and the compiler make of a tiny level. Usage: draw LEVEL.wrn FOLDER
#include <iostream>

#include "docs/figures/subject.hpp"
#include "runtime/plain/plain_culling.hpp"
#include "tests/support/scenes.hpp"

namespace figures {
namespace {

using test::Compiled;
using test::SceneBuilder;

constexpr int kEveryDepth = 99;

Figure drawTree(const Subject& rooms) {
  Figure figure;
  for (const auto& [depth, caption] : {std::pair(0, "The walls"),
                                       {1, "The first splitter"},
                                       {2, "One more on each side"},
                                       {kEveryDepth, "Until no face is left"}}) {
    figure.panel(caption);
    rooms.drawWalls(figure);
    Subject::drawSplitters(figure, *rooms.tree.root, {}, depth);
  }
  return figure;
}

Figure drawPortal(const Subject& rooms) {
  const Planed ancestor = rooms.tree.root->splitter;
  const Planed splitter = rooms.tree.root->front->splitter;
  Figure figure;
  auto step = [&](const char* caption) {
    figure.panel(caption);
    rooms.drawWalls(figure);
    figure.stroke(hugeOn(ancestor), kSplitter, 0.04);
  };
  step("A huge portal on a splitter");
  figure.stroke(hugeOn(splitter), kPortal, 0.16);
  step("Clipped by its ancestor");
  figure.stroke(clip(hugeOn(splitter), ancestor), kPortal, 0.16);
  step("Less the faces in its plane");
  for (const auto& [polygon, front, back] : rooms.portals)
    if (polygon.plane.normal == splitter.normal && polygon.plane.offset == splitter.offset &&
        ancestor.faces(middleOf(polygon.corners)) && Subject::crossesSlice(polygon.corners))
      figure.stroke(polygon.corners, kPortal, 0.16);

  figure.panel("The flood from a seed");
  rooms.drawFlood(figure);
  return figure;
}

Figure drawSight(const Subject& rooms) {
  const uint32_t viewer = rooms.level.locate(Vec3(kEye));
  Figure figure;
  auto step = [&](const char* caption, auto colourOf) {
    figure.panel(caption);
    rooms.fillCells(figure, colourOf);
  };
  step("Cells and portals", tintOf);
  rooms.drawPortalsAndWalls(figure);
  step("The cells in one cell's PVS",
       [&](uint32_t cell) { return canSee(rooms.level, viewer, cell) ? kSeen : kGrey; });
  rooms.drawPortalsAndWalls(figure);
  figure.dot(kEye);

  step("A view, narrowed at a portal", [](uint32_t) { return kGrey; });
  const auto frustum = Frustum::fromCamera(Vec3(kEye), {1, 0, -0.4F}, {0, 1, 0}, 70, 1);
  for (const auto& [cell, planes] : plain::lookThroughPortals(rooms.level, frustum.value())) {
    for (Points piece : rooms.pieces()) {
      if (rooms.level.locate(Vec3(middleOf(piece))) != cell) continue;
      for (const auto [normal, offset] : planes) piece = clip(piece, {Vec3d(normal), offset});
      figure.fill(piece, kSeen);
    }
  }
  rooms.drawPortalsAndWalls(figure);
  figure.dot(kEye);
  return figure;
}

/// Returns the level's triangles, but for those whose middles lie in a box.
SceneBuilder copyOf(const Level& level, const Boundsd& leftOut = {}) {
  SceneBuilder builder;
  for (uint32_t index = 0; index < level.info().triangles; ++index)
    if (const Points corners = inDouble(level.triangle(index).corners);
        !leftOut.contains(middleOf(corners)))
      builder.face(corners);
  return builder;
}

Figure drawDetail(const Subject& rooms) {
  SceneBuilder builder = copyOf(rooms.level);
  for (const Vec3d place : {Vec3d{2, 0, 1.5}, Vec3d{6, 0, 2}, Vec3d{6.5, 0, 5}, Vec3d{2, 0, 5.7}})
    builder.object("statue")
        .place(Mat4d::translation(place) * Mat4d::rotation({0, 1, 0}, place.x + place.z))
        .block({{-0.25, 0, -0.25}, {0.25, 1.8, 0.25}});
  const Compiled furnished(builder.scene);
  const Subject whole(furnished.level);
  Figure figure;
  for (const auto& [withDetail, caption] :
       {std::pair(true, "Four statues in the tree"), {false, "The same, as detail"}}) {
    figure.panel(caption);
    whole.drawWalls(figure);
    Subject::drawSplitters(figure, *Subject(furnished.level, withDetail).tree.root, {},
                           kEveryDepth);
  }
  return figure;
}

Figure drawSealing(const Subject& rooms) {
  const Compiled leaky(copyOf(rooms.level, {{4.05, 0, 6.3}, {4.35, 3, 6.5}}).scene,
                       {.seeds = {kEye}});
  const Subject holed(leaky.level);
  Figure figure;
  figure.panel("Sealed: the flood stays in");
  rooms.drawFlood(figure);
  figure.panel("One face less: it gets out");
  holed.drawFlood(figure);
  figure.panel("The hole, and a path to it");
  holed.drawWalls(figure);
  const Leak& leak = leaky.output.report.leaks.at(0);
  figure.stroke(leak.outline, kSplitter, 0.25);
  for (size_t step = 1; step < leak.path.size(); ++step)
    figure.stroke({leak.path[step - 1], leak.path[step]}, kSplitter, 0.05);
  figure.dot(kEye);
  return figure;
}

Figure drawCells(const Subject& rooms) {
  Figure figure;
  figure.panel("Leaves");
  const std::vector<bool> isAir = plain::flood(rooms.tree, rooms.portals, kEye);
  for (const Points& piece : rooms.pieces()) {
    const auto leaf = ptrdiff_t(rooms.tree.leafAt(middleOf(piece)));
    const auto airBefore = uint32_t(std::count(isAir.begin(), isAir.begin() + leaf, true));
    if (isAir[leaf]) figure.fill(piece, tintOf(airBefore));
  }
  rooms.drawWalls(figure);
  Subject::drawSplitters(figure, *rooms.tree.root, {}, kEveryDepth);

  const Compiled coarse(copyOf(rooms.level).scene, {.cellBudget = 2});
  for (const auto& [level, caption] :
       {std::pair(&rooms.level, "Cells"), {&coarse.level, "Merged further, to a budget"}}) {
    figure.panel(caption);
    const Subject subject(*level);
    subject.fillCells(figure, tintOf);
    subject.drawPortalsAndWalls(figure);
  }
  return figure;
}

/// Follows the lines from each of two strips of a box's diagonal through one portal after another.
Figure drawBeam() {
  auto at = [](double x, double z) { return Vec3d{x, kEyeHeight, z}; };
  const Points box = {at(0, 0), at(2, 0), at(2, 2), at(0, 2)};
  const std::array<Points, 2> strips = {Points{at(1.75, 0.25), at(1.5, 0.5)},
                                        Points{at(0.5, 1.5), at(0.25, 1.75)}};
  const std::array<Points, 2> portals = {Points{at(4, 2.4), at(4, 3.8)},
                                         Points{at(6.5, 3.2), at(6.5, 4.6)}};
  Figure figure;
  for (const auto& [count, caption] :
       {std::pair(1, "Two strips, through a portal"), {2, "The next portal narrows each"}}) {
    figure.panel(caption);
    figure.fill(box, kGrey);
    figure.stroke({box[1], box[3]}, kInk, 0.02);
    for (uint32_t index = 0; index < strips.size(); ++index) {
      const Points& strip = strips[index];
      auto slope = [](Vec3d from, Vec3d to) { return (to.z - from.z) / (to.x - from.x); };
      double least = -kPaper.size().x;
      double most = kPaper.size().x;
      for (const Points& portal : std::span(portals).first(count)) {
        least = std::max(least, std::min(slope(strip[0], portal[0]), slope(strip[1], portal[0])));
        most = std::min(most, std::max(slope(strip[0], portal[1]), slope(strip[1], portal[1])));
      }
      const Vec3d middle = middleOf(strip);
      const double run = kPaper.max.x - middle.x;
      if (least < most)
        figure.fill(
            {middle, middle + Vec3d{run, 0, run * least}, middle + Vec3d{run, 0, run * most}},
            tintOf(index), 0.7);
      figure.stroke(strip, kSplitter, 0.14);
    }
    for (const Points& portal : std::span(portals).first(count))
      figure.stroke(portal, kPortal, 0.14);
  }
  return figure;
}

/// Shows what a bumpy chart hides, and which pixels two outlines with a slit between them cover.
Figure drawAntiportal() {
  auto at = [](double x, double z) { return Vec3d{x, kEyeHeight, z}; };
  Figure figure;
  figure.panel("A chart hides beyond its slab");
  const Vec3d eye = at(0, 3.5);
  const Points chart = {at(3.4, 1.9), at(3, 2.6),   at(3.7, 3),
                        at(3.1, 3.7), at(3.6, 4.3), at(3.2, 5)};
  auto onRay = [&](Vec3d corner, double x) { return eye + (corner - eye) * (x / corner.x); };
  figure.fill({at(3, 1.2), at(3.7, 1.2), at(3.7, 5.8), at(3, 5.8)}, kSplitter, 0.25);
  figure.fill({onRay(chart.front(), 3.7), onRay(chart.front(), 9), onRay(chart.back(), 9),
               onRay(chart.back(), 3.7)},
              kGrey);
  for (size_t index = 1; index < chart.size(); ++index)
    figure.stroke({chart[index - 1], chart[index]}, kInk, 0.1);
  for (const Vec3d end : {chart.front(), chart.back()})
    figure.stroke({eye, onRay(end, 9)}, kPortal, 0.03);
  figure.dot(eye);

  figure.panel("A slit keeps its pixels open");
  constexpr double kPixel = 0.5;
  for (const Points& outline : {Points{at(0.2, 1.3), at(3.9, 0.3), at(4.3, 6.7), at(0.4, 6.2)},
                                Points{at(4, 0.6), at(7.8, 1.8), at(7.6, 5.8), at(4.4, 6.7)}}) {
    auto holds = [&](Vec3d point) {
      for (size_t index = 0; index < outline.size(); ++index)
        if (cross(point - outline[index], outline[(index + 1) % outline.size()] - outline[index])
                .y < 0)
          return false;
      return true;
    };
    for (int pixel = 0; pixel < 16 * 14; ++pixel) {
      const auto [row, column] = std::div(pixel, 16);
      const Vec3d corner = at(column * kPixel, row * kPixel);
      const Points square = {corner, corner + Vec3d{kPixel, 0, 0},
                             corner + Vec3d{kPixel, 0, kPixel}, corner + Vec3d{0, 0, kPixel}};
      if (std::ranges::all_of(square, holds)) figure.fill(square, kGrey);
    }
    for (size_t index = 0; index < outline.size(); ++index)
      figure.stroke({outline[index], outline[(index + 1) % outline.size()]}, kInk, 0.04);
  }
  return figure;
}

}  // namespace
}  // namespace figures

int main(int argc, char** argv) try {
  using namespace figures;
  const auto level = Level::open(argc == 3 ? argv[1] : "");
  if (!level) throw std::runtime_error(level.error().message);
  const Subject rooms(*level);
  const std::string folder = argv[2];
  drawTree(rooms).save(folder + "/tree.svg");
  drawPortal(rooms).save(folder + "/portal.svg");
  drawSight(rooms).save(folder + "/sight.svg");
  drawDetail(rooms).save(folder + "/detail.svg");
  drawSealing(rooms).save(folder + "/sealing.svg");
  drawCells(rooms).save(folder + "/cells.svg");
  drawBeam().save(folder + "/beam.svg");
  drawAntiportal().save(folder + "/antiportal.svg");
  return 0;
} catch (const std::exception& error) {
  std::cerr << "usage: draw LEVEL.wrn FOLDER: " << error.what() << '\n';
  return 1;
}

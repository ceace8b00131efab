#include "scenes.hpp"

#include <fstream>
#include <random>

namespace release1 {
namespace {

void addBox(Scene& scene, const Boundsd& box, bool inward) {
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
    const bool atMax = side % 2 == 1;
    std::array corners = {box.min, box.min, box.min, box.min};
    for (Vec3d& corner : corners) corner[axis] = atMax ? box.max[axis] : box.min[axis];
    corners[1][u] = corners[2][u] = box.max[u];
    corners[2][v] = corners[3][v] = box.max[v];
    if (atMax == inward) std::swap(corners[1], corners[3]);
    addQuad(scene, corners);
  }
}

void addScreen(Scene& scene, const std::string& name, SurfaceKind kind, double x) {
  addObject(scene, name, {.kind = kind});
  addQuad(scene, {{{x, 0, 0}, {x, 3, 0}, {x, 3, 1}, {x, 0, 1}}});
}

Scene deckScene() {
  Scene scene;
  addBlock(scene, {{-1, -0.2, -1}, {1, 0, 1}});
  return scene;
}

}  // namespace

void addObject(Scene& scene, const std::string& name, SceneSurface surface) {
  surface.object = uint32_t(scene.objects.size());
  scene.surfaces.push_back(surface);
  scene.objects.push_back(name);
}

void addQuad(Scene& scene, const std::array<Vec3d, 4>& corners) {
  const auto first = uint32_t(scene.vertices.size());
  const auto surface = uint32_t(scene.surfaces.size() - 1);
  scene.vertices.insert(scene.vertices.end(), corners.begin(), corners.end());
  scene.triangles.push_back({{first, first + 1, first + 2}, surface});
  scene.triangles.push_back({.corners = {first, first + 2, first + 3}, .surface = surface});
}

void addBlock(Scene& scene, const Boundsd& box) { addBox(scene, box, false); }
void addRoom(Scene& scene, const Boundsd& box) { addBox(scene, box, true); }

Scene roomScene() {
  Scene scene;
  addRoom(scene, {{0, 0, 0}, {4, 3, 4}});
  return scene;
}

Scene houseScene() {
  Scene scene;
  scene.objects = {"hall"};
  scene.materials = {"stone", "wood"};
  addRoom(scene, {{0, 0, 0}, {12, 3, 6}});
  addObject(scene, "partition");
  addBlock(scene, {{5.9, 0, 0}, {6.1, 3, 2.5}});
  addBlock(scene, {{5.9, 0, 3.5}, {6.1, 3, 6}});
  addBlock(scene, {{5.9, 2, 2.5}, {6.1, 3, 3.5}});
  addObject(scene, "gate", {.kind = SurfaceKind::Door});
  addQuad(scene, {{{6, 0, 2.5}, {6, 2, 2.5}, {6, 2, 3.5}, {6, 0, 3.5}}});
  addObject(scene, "step", {.twoSided = true});
  addBlock(scene, {{3, 0, 4}, {5, 0.25, 6}});
  addObject(scene, "crate", {.material = kWood, .layers = kCrateLayer});
  addBlock(scene, {{10, 0, 2.5}, {11, 1, 3.5}});
  addScreen(scene, "pane", SurfaceKind::SeeThrough, 8);
  addScreen(scene, "barrier", SurfaceKind::Clip, 9);
  addScreen(scene, "banner", SurfaceKind::Decoration, 10);
  addScreen(scene, "sketch", SurfaceKind::Ignored, 11);
  addObject(scene, "skylight", {.kind = SurfaceKind::Sky});
  addQuad(scene, {{{1, 2.9, 0}, {2, 2.9, 0}, {2, 2.9, 1}, {1, 2.9, 1}}});

  scene.textureCoordinates.assign(scene.triangles.size(), {0, 0, 2, 0, 0, 4});
  scene.markers = {
      {"spawn", Mat4d::translation({2, 1, 3}), {{"team", "red"}, {"health", "100"}}, true},
      {.name = "lamp", .transform = Mat4d::translation({9, 2, 3})},
      {"lamp"}};
  return scene;
}

const Compiled& house() {
  static const Compiled compiled(houseScene());
  return compiled;
}

const Compiled& deck() {
  static const Compiled compiled(deckScene());
  return compiled;
}

TempFolder::TempFolder() {
  do {
    const std::string name = "warren-release1-" + std::to_string(std::random_device()());
    path_ = std::filesystem::temp_directory_path() / name;
  } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const char* name, std::string_view bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

}  // namespace release1

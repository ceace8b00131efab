#include <set>

#include "tests/compiler/import/map_file.hpp"
#include "tests/support/random.hpp"
#include "warren/compiler/compile.hpp"
#include "warren/level.hpp"

namespace warren::mesh_files {
namespace {

using Kind = SurfaceKind;

/// A union of boxes on a grid of metres, measured by counting cubes.
class Cubes {
 public:
  void add(const Boundsd& box) {
    for (int x = int(box.min.x); x < box.max.x; ++x)
      for (int y = int(box.min.y); y < box.max.y; ++y)
        for (int z = int(box.min.z); z < box.max.z; ++z) cubes_.insert({x, y, z});
  }

  double volume() const { return double(cubes_.size()); }

  double area() const {
    double area = 0;
    for (const auto& cube : cubes_) {
      for (size_t side = 0; side < 6; ++side) {
        auto neighbour = cube;
        neighbour[side / 2] += side % 2 == 0 ? 1 : -1;
        area += cubes_.contains(neighbour) ? 0 : 1;
      }
    }
    return area;
  }

 private:
  std::set<std::array<int, 3>> cubes_;
};

/// Two cubes that overlap by half. Whole, each has 6 square metres, and their union has 8.
Scene overlapping(const std::string& first, const std::string& second,
                  std::string_view classname = "func_group", const std::vector<Rule>& rules = {}) {
  const std::string text = entity("worldspawn", textured(cubeAt(0), first)) +
                           entity(classname, textured(cubeAt(0.5), second));
  return imported("a.map", text, {.rules = rules}).scene;
}

}  // namespace

TEST_CASE("overlapping brushes give the surface of their union, at any angle", "[import][map]") {
  const uint32_t seed = GENERATE(range(0U, 40U));
  test::Random random(seed);
  const Mat4d turn = seed % 2 == 0 ? Mat4d{} : random.rotation();
  Cubes cubes;
  std::string brushes;
  for (int i = 0; i < 25; ++i) {
    Boundsd box;
    for (int axis = 0; axis < 3; ++axis) {
      box.min[axis] = random.below(6);
      box.max[axis] = box.min[axis] + 1 + random.below(3);
    }
    cubes.add(box);
    brushes +=
        brush({box.min * 32, box.max * 32}, i % 3 == 0 ? "sky 0 0 0 1 1" : "a 0 0 0 1 1", turn);
  }
  const Measures measures = measure(imported("a.map", entity("worldspawn", brushes)).scene);
  CHECK(measures.area == Approx(cubes.area()));
  CHECK(measures.volume == Approx(cubes.volume()));
}

TEST_CASE("brushes at all angles leave a closed surface with nothing buried", "[import][map]") {
  test::Random random(GENERATE(range(0U, 10U)));
  const Boundsd box{{-40, -30, -20}, {40, 30, 20}};
  std::vector<Mat4d> placings(12);
  std::string brushes;
  for (Mat4d& placing : placings) {
    placing = Mat4d::translation(random.inside(box)) * random.rotation();
    brushes += brush(box, "a 0 0 0 1 1", placing);
  }
  const Scene scene = imported("a.map", entity("worldspawn", brushes)).scene;
  Vec3d sum;
  size_t buried = 0;
  for (size_t triangle = 0; triangle < scene.triangles.size(); ++triangle) {
    const auto [a, b, c] = cornersOf(scene, triangle);
    sum += cross(b - a, c - a);
    for (const Mat4d& placing : placings)
      buried += box.grown(-0.01).contains(placing.rigidInverse().point(zUp(a + b + c) * 32 / 3));
  }
  CHECK(length(sum) < 1e-3);
  CHECK(buried == 0);
}

TEST_CASE("a wall buries what stands still, and the rest only their like", "[import][map]") {
  CHECK(areaOf(overlapping("stone", "brick", "func_detail"), Kind::Solid) == 8);
  for (const auto& [texture, kind] : {std::pair("clip", Kind::Clip),
                                      {"*water", Kind::Decoration},
                                      {"{grate", Kind::SeeThrough}}) {
    INFO(texture);
    for (const Scene& scene : {overlapping("stone", texture), overlapping(texture, "stone")}) {
      CHECK(areaOf(scene, Kind::Solid) == 6);
      CHECK(areaOf(scene, kind) == 3);
    }
    CHECK(areaOf(overlapping(texture, texture), kind) == (kind == Kind::SeeThrough ? 12 : 8));
  }
  CHECK(measure(overlapping("stone", "stone", "func_door")).area == 12);
  CHECK(measure(overlapping("stone", "trigger", "trigger_once")).area == 12);
}

TEST_CASE("a rule decides what buries", "[import][map]") {
  const Scene opened = overlapping("stone", "glass", "func_group",
                                   {{.material = "glass", .kind = Kind::Decoration}});
  CHECK(areaOf(opened, Kind::Solid) == 6);
  const Scene frozen =
      overlapping("stone", "*water", "func_group", {{.material = "?water", .kind = Kind::Solid}});
  CHECK(areaOf(frozen, Kind::Solid) == 8);
}

TEST_CASE("of two faces in one place the later is kept, unless it is skipped", "[import][map]") {
  const std::string first = textured(cubeAt(0), "first");
  std::string second = textured(cubeAt(0), "second");
  CHECK(namesOf(imported("a.map", entity("worldspawn", first + second)).scene.materials) ==
        Names{"second"});
  second.replace(second.find("second"), 6, "skip");
  CHECK(namesOf(imported("a.map", entity("worldspawn", first + second)).scene.materials) ==
        Names{"first", "second"});
}

TEST_CASE("a room of overlapping brushes is sealed, and not by a door", "[import][map]") {
  auto isSealed = [](std::string_view classnameOfLid) {
    std::vector<std::string> walls;
    for (int side = 0; side < 6; ++side) {
      Boundsd wall = kRoomBox.grown(16);
      const int axis = side / 2;
      if (side % 2 == 0) wall.max[axis] = kRoomBox.min[axis];
      if (side % 2 == 1) wall.min[axis] = kRoomBox.max[axis];
      walls.push_back(brush(wall));
    }
    const std::string text =
        entity("worldspawn", walls[0] + walls[1] + walls[2] + walls[3] + walls[4]) +
        entity(classnameOfLid, walls[5]) + entity("info_player_start", R"("origin" "96 -128 24")");
    const Result<Compilation> compiled = compile(imported("a.map", text).scene);
    REQUIRE(bool(compiled));
    const Result<Level> level = Level::view(compiled->level);
    CHECK(level->locate({3, 1, 4}) != kNone);
    return level->info().sealed;
  };
  CHECK(isSealed("func_detail"));
  CHECK_FALSE(isSealed("func_door"));
}

}  // namespace warren::mesh_files

// Files whose cost could grow faster than they do. Nothing here is timed.
#include "compiler/import/pattern_index.hpp"
#include "compiler/support/text.hpp"
#include "tests/compiler/import/gltf_file.hpp"
#include "tests/compiler/import/map_file.hpp"
#include "warren/level.hpp"

namespace warren {

using namespace mesh_files;

TEST_CASE("a mesh's properties are stored once, and a node's own outrank them", "[import]") {
  constexpr size_t kCopies = 300;
  const std::string notes(1 << 20, 'x');
  GltfFile file(R"([{"mesh": 0}, {"mesh": 0, "extras": {"team": "red"}}])");
  file.json["meshes"][0]["extras"] = {{"notes", notes}, {"team", "blue"}};
  file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
      file.addAccessor(packed(std::vector<Vec3>(kCopies)), kFloat, "VEC3", kCopies);
  file.json["scenes"][0]["nodes"] = {0, 1};
  const Result<Compilation> compiled =
      compile(file.import().scene, {.contents = LevelContents::Collision});
  REQUIRE(bool(compiled));
  CHECK(compiled->level.size() < 2 * notes.size());
  const Result<Level> level = Level::view(compiled->level);
  REQUIRE(level->info().objects == kCopies + 1);
  CHECK(level->objectProperties(kCopies - 1).find("team") == "blue");
  CHECK(level->objectProperties(kCopies).find("team") == "red");
  CHECK(level->objectProperties(kCopies).size() == 2);
  CHECK((level->objectProperties(kCopies).find("notes") == notes));
}

TEST_CASE("primitives that share a vertex buffer decode only what they use", "[import]") {
  // Were each to decode the whole buffer, the file would pass the limit on decoded numbers.
  constexpr uint32_t kVertices = 200'000;
  constexpr uint32_t kPrimitives = 1000;
  std::vector<Vec3> positions(kVertices);
  for (uint32_t vertex = 0; vertex < kVertices; ++vertex) positions[vertex].x = float(vertex);
  GltfFile file;
  const size_t shared = file.addAccessor(packed(positions), kFloat, "VEC3", kVertices);
  Json primitives;
  for (uint32_t first = 0; first < kPrimitives; ++first) {
    const std::vector<uint32_t> corners = {first, kVertices - 1, first + 1};
    primitives.push_back(
        {{"attributes", {{"POSITION", shared}}},
         {"indices", file.addAccessor(packed(corners), kUnsignedInt, "SCALAR", 3)}});
  }
  file.json["meshes"][0]["primitives"] = primitives;
  const Scene scene = file.import().scene;
  REQUIRE(scene.vertices.size() == 3 * kPrimitives);
  const auto [a, b, c] = cornersOf(scene, 700);
  CHECK(Vec3d{a.x, b.x, c.x} == Vec3d{700, kVertices - 1, 701});
}

TEST_CASE("what a small glTF expands to is bounded", "[import]") {
  GltfFile file;
  auto placeOften = [&](size_t times) {
    file.json["accessors"].push_back(
        {{"componentType", kFloat}, {"type", "VEC3"}, {"count", times}});
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file.json["accessors"].size() - 1;
  };
  SECTION("in triangles") {
    file.json["accessors"].push_back(
        {{"componentType", kFloat}, {"type", "VEC3"}, {"count", 30'000}});
    file.primitive() = {{"attributes", {{"POSITION", file.json["accessors"].size() - 1}}}};
    placeOften(2000);
    file.checkIsRefused("1000 for each byte");
  }
  SECTION("in primitives") {
    file.json["meshes"][0]["primitives"] = std::vector<Json>(4000, Json::object());
    placeOften(4000);
    file.checkIsRefused("10000000 primitives");
  }
}

TEST_CASE("many crates bury what they cover of a floor, and copies leave one", "[import]") {
  constexpr int kRows = 12;
  std::string brushes = brush({{0, 0, -32}, {64 * kRows, 64 * kRows, 0}});
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kRows; ++column) {
      const Vec3d low{64.0 * row + 1 + column, 64.0 * column + 1 + row, 0};
      const std::string crate = brush({low, low + Vec3d{32, 32, 32}});
      for (int copy = 0; copy < (row == column ? 9 : 1); ++copy) brushes += crate;
    }
  }
  const Measures measures = measure(imported("a.map", entity("worldspawn", brushes)).scene);
  // The floor is a slab of 24 by 24 by 1 m, and each crate adds its four sides.
  CHECK(measures.area == Approx(2 * 24 * 24 + 4 * 24 + 4 * kRows * kRows));
  CHECK(measures.volume == Approx(24 * 24 + kRows * kRows));
}

TEST_CASE("an index of patterns finds those that trying each one finds", "[import]") {
  auto wordsOf = [](std::string_view letters) {
    Names words = {""};
    for (size_t stem = 0; words[stem].size() < 4; ++stem)
      for (const char letter : letters) words.push_back(words[stem] + letter);
    return words;
  };
  const Names patterns = wordsOf("aB*?");
  const PatternIndex index({patterns.begin(), patterns.end()});
  for (const std::string& name : wordsOf("Abc")) {
    std::vector<uint32_t> expected;
    for (uint32_t place = 0; place < patterns.size(); ++place)
      if (matchesPattern(patterns[place], name)) expected.push_back(place);
    REQUIRE(index.find(name) == expected);
  }
}

TEST_CASE("an import tells its progress, and stops when it is cancelled", "[import]") {
  const TempFolder folder;
  const std::array files = {folder.write("a.glb", glb()), folder.write("b.glb", "damaged")};
  const Result<Import> result = importScene(files, {}, [](std::string_view stage, double done) {
    CHECK(stage == "import");
    return done == 0;
  });
  REQUIRE_FALSE(bool(result));
  CHECK(result.error().code == ErrorCode::Cancelled);
}

}  // namespace warren

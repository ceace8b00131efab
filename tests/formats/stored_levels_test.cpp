// The stored level of each format version must open, whole, in every release. Never compile one
// anew. They were made from everyFeature(), so most of their answers are known from that scene.
//
// That of version 3 has the yard too, with a two-sided fence, a sign behind that and an occluder.
// It has a lift, and one triangle of a wall and one of the crate are turned over. So no section is
// empty but TRIS, which no_mesh.wrn has: the same level with only visibility and collision.
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "compiler/cli/commands.hpp"
#include "formats/container.hpp"
#include "runtime/level/level_data.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sight.hpp"
#include "warren/warren.hpp"

namespace warren::test {
namespace {

using nlohmann::json;

std::filesystem::path folderOf(int version) {
  return WARREN_SOURCE_DIR "/tests/formats/version" + std::to_string(version);
}

/// An answer may gain keys, and its lengths may move by rounding.
bool stillHolds(const json& stored, const json& now) {
  if (stored.is_number() && now.is_number()) return std::abs(double(stored) - double(now)) < 1e-4;
  if (stored.is_array())
    return now.is_array() &&
           std::equal(stored.begin(), stored.end(), now.begin(), now.end(), stillHolds);
  if (!stored.is_object()) return stored == now;
  for (const auto& item : stored.items())
    if (!now.contains(item.key()) || !stillHolds(item.value(), now[item.key()])) return false;
  return true;
}

/// A view may list more or less than it did, so long as nothing visible is lost.
void checkView(const Level& level, const std::string& query, const json& stored, const json& now) {
  std::string name;
  Vec3 eye, target;
  float fovDegrees = 0;
  std::istringstream(query) >> name >> eye.x >> eye.y >> eye.z >> target.x >> target.y >>
      target.z >> fovDegrees;
  Random random(1);
  const Triangles seen = seenFrom(level, camera(eye, target, fovDegrees), random, 5000);
  // From the void, only the backs of the walls are in sight.
  if (!stored.at("cell").is_null()) CHECK_FALSE(seen.empty());

  Triangles inAnswer;
  for (const json& range : now.at("triangles"))
    for (uint32_t triangle = range.at(0); triangle <= range.at(1); ++triangle)
      inAnswer.insert(triangle);
  CHECK(now.at("cell") == stored.at("cell"));
  CHECK(missing(seen, inAnswer) == std::vector<uint32_t>{});
}

struct Exchange {
  std::string query;
  json stored, now;
};

/// Asks a version's queries in one run, since some of them move parts for the rest.
std::vector<Exchange> askStoredQueries(const Level& level, int version) {
  std::vector<Exchange> exchanges;
  std::stringstream questions, answers;
  std::ifstream file(folderOf(version) / "answers.jsonl");
  for (std::string line; std::getline(file, line);) {
    const json stored = json::parse(line);
    exchanges.push_back({stored["query"].get<std::string>(), stored["answer"], {}});
    questions << exchanges.back().query << '\n';
  }
  answerQueries(level, questions, answers);
  for (Exchange& exchange : exchanges) answers >> exchange.now;
  return exchanges;
}

TEST_CASE("a stored level gives its stored answers") {
  const auto [version, count] = GENERATE(table<int, size_t>({{1, 40}, {2, 44}, {3, 61}}));
  const Level level = openLevel(folderOf(version) / "level.wrn");
  const std::vector<Exchange> exchanges = askStoredQueries(level, version);
  CHECK(exchanges.size() == count);
  for (const Exchange& each : exchanges) {
    CAPTURE(each.query, each.stored.dump(), each.now.dump());
    if (each.query.starts_with("view "))
      checkView(level, each.query, each.stored, each.now);
    else
      CHECK(stillHolds(each.stored, each.now));
  }
}

TEST_CASE("a stored level with no draw mesh gives the answers that need none") {
  const Level level = openLevel(folderOf(3) / "no_mesh.wrn");
  CHECK(level.info().triangles == 142);
  for (Exchange& each : askStoredQueries(level, 3)) {
    if (each.query.starts_with("view ") || each.query.starts_with("sound ")) continue;
    CAPTURE(each.query, each.stored.dump(), each.now.dump());
    each.stored.erase("triangles");
    each.stored.erase("draws");
    CHECK(stillHolds(each.stored, each.now));
  }
}

TEST_CASE("a stored level keeps its names, markers, doors and texture coordinates") {
  const int version = GENERATE(1, 2, 3);
  const Level level = openLevel(folderOf(version) / "level.wrn");
  CHECK(level.info().sealed == (version < 3));
  CHECK(level.info().hasPvs);
  CHECK(level.info().bounds.max == Vec3{8.2F, 3, 4});

  REQUIRE(level.findMarker("spawn") == 0);
  CHECK(level.marker(0).position() == Vec3{2, 1, 2});
  CHECK(level.findProperty(0, "team").value() == "red");

  REQUIRE(level.findDoor("gate") == 0);
  const std::array<uint8_t, 1> closed = {1};
  const uint32_t west = level.locate({2, 1, 2});
  const uint32_t east = level.locate({7, 1, 2});
  CHECK(level.areConnected(west, east));
  CHECK_FALSE(level.areConnected(west, east, {closed}));
  CHECK(castRay(level, {2, 1, 2}, {7, 1, 2}, {.doors = {closed}}).value().point.x == Approx(4.1));

  const RayHit pane = castRay(level, {5, 1, 0.5F}, {7, 1, 0.5F}).value();
  CHECK(level.objectName(pane.object) == "pane");
  CHECK(level.triangle(pane.triangle).kind == SurfaceKind::SeeThrough);
  CHECK(level.textureCoordinates(pane.triangle, 0.25F, 0.5F).value().v == 0.5F);
}

TEST_CASE("a stored level keeps its sources, detail, volumes and properties") {
  const Level level = openLevel(folderOf(GENERATE(2, 3)) / "level.wrn");
  CHECK(level.objectSource(0) == ObjectSource{0, 1, kNone, 2});
  CHECK(level.triangle(castRay(level, {1, 2, 1}, {1, 0, 1}).value().triangle).isDetail);
  CHECK(level.locate({1, 0.25F, 1}) == kNone);
  CHECK(level.objectProperties(level.volume(level.findVolume("pool")).object).find("depth") == "2");
  CHECK(level.materialProperties(0).find("footstep") == "stone");
}

TEST_CASE("a stored level keeps its parts, antiportals and one-way portals") {
  const Level level = openLevel(folderOf(3) / "level.wrn");
  const Part lift = level.part(level.findPart("lift"));
  CHECK(lift.pivot == Vec3{7.5F, 0.05F, 0.6F});
  CHECK(level.objectBounds(lift.object).max == Vec3{8, 0.1F, 1});
  CHECK(level.part(level.findPart("gate")).isDoor);

  auto shows = [](const Level& in, Vec3 eye, std::string_view object) {
    return missing(trianglesOf(in, object), listedBy(in, camera(eye, {9, 1, 2}, 60))).empty();
  };
  // The house has no outer faces, so the yard sees into it.
  CHECK(shows(level, {-0.5F, 1, 2}, "ramp"));
  CHECK_FALSE(shows(level, {-5.5F, 1, 2}, "sign"));
  format::Sections sections = dataOf(level);
  sections.antiportals = {};
  sections.antiportalBoxes = {};
  const std::vector<std::byte> without = format::writeContainer(sections);
  const Result<Level> bare = Level::view(without);
  REQUIRE(bare);
  CHECK(shows(*bare, {-5.5F, 1, 2}, "sign"));
}

}  // namespace
}  // namespace warren::test

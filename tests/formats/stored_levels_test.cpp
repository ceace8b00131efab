// The stored level of each format version must open, whole, in every release. Never compile one
// anew. They were made from everyFeature(), so most of their answers are known from that scene.
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "compiler/cli/commands.hpp"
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

TEST_CASE("a stored level gives its stored answers") {
  const int version = GENERATE(1, 2);
  const Level level = openLevel(folderOf(version) / "level.wrn");
  std::ifstream file(folderOf(version) / "answers.jsonl");
  int count = 0;
  for (std::string line; std::getline(file, line); ++count) {
    const json stored = json::parse(line);
    const std::string query = stored["query"];
    std::istringstream question(query);
    std::stringstream answer;
    answerQueries(level, question, answer);
    CAPTURE(line, answer.str());
    const json now = json::parse(answer.str());
    if (query.starts_with("view "))
      checkView(level, query, stored["answer"], now);
    else
      CHECK(stillHolds(stored["answer"], now));
  }
  CHECK(count == (version == 1 ? 40 : 44));
}

TEST_CASE("a stored level keeps its names, markers, doors and texture coordinates") {
  const Level level = openLevel(folderOf(GENERATE(1, 2)) / "level.wrn");
  CHECK(level.info().sealed);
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

TEST_CASE("a version 2 level keeps its sources, detail, volumes and properties") {
  const Level level = openLevel(folderOf(2) / "level.wrn");
  CHECK(level.objectSource(0) == ObjectSource{0, 1, kNone, 2});
  CHECK(level.triangle(castRay(level, {1, 2, 1}, {1, 0, 1}).value().triangle).isDetail);
  CHECK(level.locate({1, 0.25F, 1}) == kNone);
  CHECK(level.objectProperties(level.volume(level.findVolume("pool")).object).find("depth") == "2");
  CHECK(level.materialProperties(0).find("footstep") == "stone");
}

}  // namespace
}  // namespace warren::test

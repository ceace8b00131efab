#include "compiler/export/plan.hpp"

#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

#include "compiler/export/section.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"
#include "tests/compiler/export/house.hpp"

namespace warren::test {
namespace {

using Xml = boost::property_tree::ptree;

Xml parse(const std::string& svg) {
  std::istringstream stream(svg);
  Xml document;
  read_xml(stream, document);
  return document.get_child("svg");
}

/// The box, in pixels, round the lines of one class. The page's y is the box's z.
Boundsd extentOf(const Xml& element, const std::string& role) {
  Boundsd extent;
  if (element.get("<xmlattr>.class", "") == role) {
    std::string steps = element.get("<xmlattr>.d", "");
    std::ranges::replace(steps, 'M', ' ');
    std::istringstream numbers(steps);
    for (Vec3d point; numbers >> point.x >> point.z;) extent.add(point);
  }
  for (const auto& [name, child] : element) extent.add(extentOf(child, role));
  return extent;
}

/// Checks where lines lie, in metres, given that the walls span the house.
void checkDrawnAt(const Xml& svg, const std::string& role, Vec3d min, Vec3d max) {
  const Boundsd walls = extentOf(svg, "wall");
  const double metresPerPixel = 9 / walls.size().x;
  const Boundsd drawn = extentOf(svg, role);
  CHECK(distance((drawn.min - walls.min) * metresPerPixel, min) < 0.03);
  CHECK(distance((drawn.max - walls.min) * metresPerPixel, max) < 0.03);
}

Scene twoStoreys() {
  return SceneBuilder().rooms({{{0, 0, 0}, {4, 3, 4}}, {{0, 4, 0}, {8, 7, 4}}}).scene;
}

TEST_CASE("under a sky dome, the seed is guessed in the room and the plan opens on its floor") {
  SceneBuilder builder;
  builder.rooms({{{0, 0, 0}, {9, 3, 4}}}).object("dome", SurfaceKind::Sky);
  const Compiled compiled(builder.rooms({{{-900, -900, -900}, {900, 900, 900}}}).scene);
  const Vec3d guess = compiled.output.report.diagnostics.at(0).position.value();
  CHECK(Boundsd{{0, 0, 0}, {9, 3, 4}}.contains(guess));
  const Plan plan = drawPlan(compiled.level, {});
  CHECK(plan.floors.at(plan.storey - 1) == 0);
}

TEST_CASE("a plan outlines and names a volume, though it lies under the cut") {
  const Compiled compiled(
      house().object("<pool>", SurfaceKind::Volume).block({{6, -1, 1}, {8, 0.5, 3}}).scene);
  const std::string svg = drawPlan(compiled.level, {}).svg;
  checkDrawnAt(parse(svg), "volume", {6, 0, 1}, {8, 0, 3});
  CHECK(svg.find("&#60;pool&#62;") != std::string::npos);
}

TEST_CASE("a section has the floor area and the length of wall of the rooms") {
  const Compiled compiled(house("gate", Mat4d::rotation({0, 1, 0}, GENERATE(0.0, 0.7))).scene);
  const std::vector<Storey> storeys = findStoreys(compiled.level);
  REQUIRE(storeys.size() == 1);
  const CrossSection section = cutCrossSection(compiled.level, storeys[0], 0.01);

  double floor = 0;
  for (const auto& [cell, pieces] : section.floors) {
    for (const Polygon& piece : pieces) {
      floor += areaOf(piece);
      if (areaOf(piece) > 0.01) CHECK(compiled.level.locate(Vec3(middleOf(piece))) == cell);
    }
  }
  CHECK(floor == Approx(16 + 1 + 16).epsilon(1e-3));
  double wall = 0;
  for (const CrossSection::Segment& line : section.walls) wall += distance(line.from, line.to);
  CHECK(wall == Approx(15 + 2 + 15).epsilon(1e-3));
}

TEST_CASE("a plan is to scale, with the door in its place") {
  const Xml svg = parse(drawPlan(Compiled(house().scene).level, {}).svg);
  checkDrawnAt(svg, "wall", {0, 0, 0}, {9, 0, 4});
  checkDrawnAt(svg, "door", {4.5, 0, 1}, {4.5, 0, 2});
}

TEST_CASE("a plan shows the storey that is asked for, or the viewer's, or the largest") {
  const Compiled compiled(twoStoreys());
  auto widthOverDepth = [&](const PlanOptions& options) {
    const Vec3d size = extentOf(parse(drawPlan(compiled.level, options).svg), "wall").size();
    return size.x / size.z;
  };
  CHECK(drawPlan(compiled.level, {}).floors == std::vector<double>{0, 4});
  CHECK(widthOverDepth({}) == Approx(2).margin(0.01));
  CHECK(widthOverDepth({"", 1}) == Approx(1).margin(0.01));
  CHECK(widthOverDepth({"", {}, Vec3d{2, 1, 2}}) == Approx(1).margin(0.01));
  CHECK_THROWS_AS(drawPlan(compiled.level, {"", 0}), InputError);
  CHECK_THROWS_AS(drawPlan(compiled.level, {"", 3}), InputError);
  CHECK_THROWS_AS(drawPlan(compiled.level, {"", {}, Vec3d{2, 3.5, 2}}), InputError);
}

TEST_CASE("a plan of the PVS greys the walls of a room that cannot be seen") {
  const Compiled compiled(
      SceneBuilder().rooms({{{0, 0, 0}, {9, 3, 4}}, {{1, 0, 6}, {3, 3, 9}}}).scene);
  const Xml svg = parse(drawPlan(compiled.level, {"", {}, Vec3d{2, 1, 2}}).svg);
  checkDrawnAt(svg, "culled", {1, 0, 6}, {3, 0, 9});
}

TEST_CASE("a plan shows a hole, from the compile or from its report") {
  const TempFolder folder;
  CompileJob job = leakyHouseJob(folder);
  job.leaks = folder.path() / "holes.svg";
  job.report = folder.path() / "report.json";
  REQUIRE(runCompile(job) == ExitStatus::Done);
  checkDrawnAt(parse(readBytes(job.leaks)), "hole", {0, 0, 1}, {0, 0, 2});

  const auto plan = folder.path() / "plan.svg";
  runPlan(job.output, {plan, job.report});
  CHECK(readBytes(plan) == readBytes(job.leaks));
  CHECK_THROWS_AS(runPlan(job.output, {plan, folder.write("bad.json", R"({"leaks": [{}]})")}),
                  InputError);
  CHECK(readBytes(plan) == readBytes(job.leaks));
}

TEST_CASE("a name stays text in a plan") {
  const std::string name = "</title><script>&\x01\xff";
  const Leak leak{{0, 1, 1}, 1, {}, {name}, {}};
  const std::string svg = drawPlan(Compiled(house().scene).level, {name, {}, {}, {leak}}).svg;
  CHECK(parse(svg).get("title", "") == "</title><script>&\\x01\xef\xbf\xbd");
  CHECK(svg.find("<script") == std::string::npos);
  CHECK(svg.find('\x01') == std::string::npos);
}

}  // namespace
}  // namespace warren::test

// What the compiler makes of a dozen kinds of level. To see whether a change to a weight helps, run
//
//     warren-tests "[table]" --success
//
// before and after it. The verdicts and the holes follow from how the levels are built. The bands
// lie round what the compiler gives, so move one when a change has made that figure better.
#include <fmt/format.h>

#include "tests/compiler/stages/generated_levels.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace warren::test {
namespace {

struct LevelRow {
  const char* name;
  Scene (*make)();
  std::string_view verdict;
  size_t holes;
  Range<double> detailPercent;  ///< This share of the triangles is kept out of the tree.
  Range<uint32_t> cells;
  Range<double> pvsPercent;  ///< The mean cell lists this share of the drawn triangles.
};

// clang-format off
const std::array<LevelRow, 12> kLevelTable = {{
    // name                generator                     verdict  holes detail    cells      PVS
    {"rooms",              generated::rooms,             "sealed",   0, {0, 1},   {38, 64},  {29, 37}},
    {"furnished rooms",    generated::furnishedRooms,    "sealed",   0, {50, 53}, {32, 52},  {25, 31}},
    {"cracked rooms",      generated::crackedRooms,      "sealed",   0, {0, 1},   {88, 148}, {22, 28}},
    {"turned and far",     generated::turnedAndFarRooms, "sealed",   0, {0, 1},   {88, 146}, {21, 27}},
    {"leaky rooms",        generated::leakyRooms,        "leaks",    3, {0, 1},   {88, 148}, {22, 27}},
    {"roofless rooms",     generated::rooflessRooms,     "open sky", 0, {0, 1},   {50, 84},  {76, 86}},
    {"glass and doors",    generated::glassAndDoors,     "sealed",   0, {0, 1},   {58, 96},  {29, 38}},
    {"kit",                generated::kit,               "sealed",   0, {0, 1},   {31, 51},  {17, 22}},
    {"floors and stairs",  generated::floorsAndStairs,   "sealed",   0, {0, 1},   {72, 120}, {13, 16}},
    {"cave",               generated::cave,              "sealed",   0, {0, 1},   {7, 12},   {37, 47}},
    {"terrain and houses", generated::terrainWithHouses, "open sky", 0, {0, 1},   {88, 146}, {73, 83}},
    {"pillars",            generated::pillars,           "sealed",   0, {0, 1},   {59, 99},  {36, 45}},
}};
// clang-format on

std::string_view verdictOn(const Compiled& compiled) {
  if (compiled.level.info().sealed) return "sealed";
  return compiled.output.report.isOpenToSky ? "open sky" : "leaks";
}

TEST_CASE("levels of many kinds compile to figures within their bands", "[table]") {
  const LevelRow& row = kLevelTable[GENERATE(range(size_t{0}, kLevelTable.size()))];
  const Compiled compiled(row.make());
  const Report& report = compiled.output.report;
  const LevelInfo& info = compiled.level.info();
  const std::string_view verdict = verdictOn(compiled);
  const size_t holes = report.leaks.size() - (report.isOpenToSky ? 1 : 0);
  const double detailPercent = 100.0 * double(report.detailTriangles) / info.triangles;
  const double pvsPercent = 100 * report.visibility.meanShare;

  INFO(fmt::format("{}: {}, {} holes, {:.1f}% detail, {} cells, {:.1f}% mean PVS", row.name,
                   verdict, holes, detailPercent, info.cells, pvsPercent));
  CHECK(verdict == row.verdict);
  CHECK(holes == row.holes);
  CHECK(row.detailPercent.contains(detailPercent));
  CHECK(row.cells.contains(info.cells));
  CHECK(row.pvsPercent.contains(pvsPercent));
}

}  // namespace
}  // namespace warren::test

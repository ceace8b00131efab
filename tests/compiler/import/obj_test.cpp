#include <numbers>
#include <random>

#include "tests/compiler/import/importing.hpp"

namespace warren::mesh_files {
namespace {

using Outline = std::vector<std::array<double, 2>>;

std::string utf16(std::u16string_view text, bool isBigEndian) {
  std::string bytes;
  for (const unsigned unit : text)
    bytes += littleEndian(isBigEndian ? unit << 8 | unit >> 8 : unit, 2);
  return bytes;
}

/// Imports a counter-clockwise outline from each corner in turn, tilted and rounded as an exporter
/// would. The triangles must add up to its area, face its way, and be at least `leastHeight` thick.
void checkCovered(const Outline& outline, double leastHeight) {
  const size_t count = outline.size();
  const Mat4d tilt = Mat4d::translation({40, -7, 90}) * Mat4d::rotation({1, 2, 3}, 2);
  double area = 0;
  std::string text;
  for (size_t i = 0; i < count; ++i) {
    const auto [x, y] = outline[i];
    area += (x * outline[(i + 1) % count][1] - y * outline[(i + 1) % count][0]) / 2;
    const Vec3d v = tilt.point({x, y, 0});
    text += fmt::format("v {:.5f} {:.5f} {:.5f}\n", v.x, v.y, v.z);
  }
  for (size_t first = 0; first < count; ++first) {
    text += "\nf";
    for (size_t i = 0; i < count; ++i) text += fmt::format(" {}", (first + i) % count + 1);
  }

  const Scene scene = imported("polygon.obj", text).scene;
  CHECK(scene.triangles.size() == count * (count - 2));
  CHECK(measure(scene).area == Approx(area * double(count)).epsilon(1e-4));
  double thinnest = 1;
  for (const SceneTriangle& triangle : scene.triangles) {
    const auto [a, b, c] = triangle.corners;
    const Vec3d p = scene.vertices[a], q = scene.vertices[b], r = scene.vertices[c];
    const double longest = std::max({distance(p, q), distance(q, r), distance(r, p)});
    thinnest = std::min(thinnest, dot(cross(q - p, r - p), tilt.column(2)) / longest);
  }
  CHECK(thinnest >= leastHeight);
}

}  // namespace

TEST_CASE("an OBJ reads the same however it was saved", "[import]") {
  const std::string plain = obj();
  const std::u16string wide = u"\ufeff" + std::u16string(plain.begin(), plain.end());
  for (const std::string& text :
       {"\xef\xbb\xbf" + plain, utf16(wide, false), utf16(wide, true),
        replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"), replaced(plain, " ", " \t"),
        replaced(plain, "\n", " \n\n  "), replaced(plain, "\n", " # 1 2 3\n"),
        replaced(plain, "\n", "\n# C:\\levels\\\n"), replaced(plain, " ", " \\\r\n"),
        replaced(plain, ".", ","), replaced(plain, "5.0", ".5e+1"), replaced(plain, "3.0", "+3."),
        replaced(plain, ".0\n", ".0 1 0.5 0.5 1\n"), replaced(plain, "f 1 2 3", "f -8 -7 -6"),
        replaced(plain, "f 1 2 3", "f 1/1/1 2//1 3/1"), plain.substr(0, plain.size() - 1)}) {
    INFO(text);
    checkIsRoom(imported("room.obj", text).scene);
  }
  CHECK(
      namesOf(imported("a.obj", utf16(u"\ufeffo \u90e8\n" + wide.substr(1), true)).scene.objects) ==
      Names{"\xe9\x83\xa8"});
}

TEST_CASE("a bad OBJ line is refused by its number", "[import]") {
  for (const std::string number : {"nan", "inf", "-1.#IND00", "1e999", "1.2.3"})
    checkRefused("a.obj", "\r\nv 0 0 " + number + "\n" + obj(),
                 "line 2: \"" + number + "\" is not a finite");
  checkRefused("a.obj", "v 1 2\n" + obj(), "line 1: a coordinate is missing");
  for (const std::string index : {"0", "9", "-9", "x"})
    checkRefused("a.obj", obj() + "f 1 2 " + index, "line 21: the index \"" + index);
  checkRefused("a.obj", obj() + "f 1 2", "line 21: a face has 2 vertices");
  checkRefused("a.obj", obj() + "f1 2 3 4", "line 21: \"f1\"");
  checkRefused("a.obj", utf16(u"v 10 20 30\n", false), "UTF-16");
}

TEST_CASE("an OBJ material may be named by a colour", "[import]") {
  const std::string text = corners("v {} {} {}\n") + "usemtl #ff8800 # a comment\nf 1 2 3\n";
  CHECK(namesOf(imported("a.obj", text).scene.materials) == Names{"#ff8800"});
}

TEST_CASE("OBJ triangles keep the order of their lines, and their objects", "[import]") {
  const Scene scene = imported("a.obj", corners("v {} {} {}\n") +
                                            "o Main Hall\ng floor\nusemtl Material #2\nf 1 2 3\n"
                                            "o pi\xe8"
                                            "ce\nusemtl b # a comment\nf 2 2 2\n"
                                            "o Main Hall\nusemtl Material #2\nf 3 4 5\nf 3 4 5\n")
                          .scene;
  CHECK(namesOf(scene.objects) == Names{"Main Hall",
                                        "pi\xef\xbf\xbd"
                                        "ce"});
  CHECK(namesOf(scene.materials) == Names{"Material #2", "b"});
  const std::array<size_t, 4> firstCorners = {0, 1, 2, 2}, objects = {0, 1, 0, 0};
  REQUIRE(scene.triangles.size() == 4);
  for (size_t i = 0; i < 4; ++i) {
    CHECK(scene.vertices[scene.triangles[i].corners[0]] == kCorners[firstCorners[i]]);
    CHECK(scene.surfaces[scene.triangles[i].surface].object == objects[i]);
  }
}

TEST_CASE("an OBJ far from its origin keeps its millimetres", "[import]") {
  const Scene scene = imported("a.obj", "v 5000000.001 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3").scene;
  CHECK(scene.vertices[0].x == 5000000.001);
}

TEST_CASE("texture coordinates follow their corners", "[import]") {
  const std::string text =
      corners("v {} {} {}\n") + "vt 0 .5\nvt 1 2\nvt 3\nf 1/1 2/2 3/3\nf 1 2 3";
  CHECK(imported("a.obj", text).scene.textureCoordinates.empty());
  ImportSettings settings;
  settings.keepTextureCoordinates = settings.flipWinding = true;
  CHECK(imported("a.obj", text, settings).scene.textureCoordinates ==
        std::vector<std::array<float, 6>>{{0, 0.5F, 3, 0, 1, 2}, {}});
}

TEST_CASE("a material file says what is see-through", "[import]") {
  const TempFolder folder;
  std::string text = "mtllib my stone.mtl sub\\glass.mtl\n" + corners("v {} {} {}\n");
  for (const std::string name : {"stone", "both", "glass", "veil", "fence"})
    text += "usemtl " + name + "\nf 1 2 3\n";
  const auto file = folder.write("a.obj", text);
  const auto stone = folder.write("my stone.mtl", "newmtl stone\nd 1\nnewmtl both\nd 1\nTr 1\n");
  const Import partial = imported(file);
  CHECK(codesOf(partial.diagnostics) == Names{"missing-material-file"});
  CHECK(partial.scene.materials.back().name == "fence");

  const auto glass = folder.write(
      "sub/glass.mtl",
      "\xef\xbb\xbfnewmtl glass\n d .25\nnewmtl veil\nTr 0,5\nnewmtl fence\nmap_d a.png");
  const Import import = imported(file);
  CHECK(import.dependencies == std::vector{file, stone, glass});
  for (size_t i = 0; i < 5; ++i)
    CHECK(import.scene.surfaces.at(i).kind ==
          (i < 2 ? SurfaceKind::Solid : SurfaceKind::SeeThrough));
}

TEST_CASE("concave polygons are covered exactly", "[import]") {
  checkCovered({{0, 0}, {4, 2}, {0, 4}, {1, 2}}, 0.1);
  checkCovered({{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}}, 0.1);
  checkCovered({{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}, 0.1);
  // A wall with a window, which a bridge joins to its edge.
  checkCovered({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}, 0);
}

TEST_CASE("corners along an edge give no needles", "[import]") {
  checkCovered({{0, 0}, {1, 0}, {2, 0}, {1, 2}}, 0.1);
  checkCovered({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {1, 2}, {0, 2}, {0, 1}}, 0.1);
  checkCovered({{0, 0}, {5, 0}, {10, 0}, {10, 0.005}, {0, 0.005}}, 0.001);
}

TEST_CASE("random stars are covered exactly", "[import]") {
  std::mt19937 random(5);
  for (int count = 5; count < 40; ++count) {
    Outline star;
    for (int i = 0; i < count; ++i) {
      const double radius = 1 + double(random() % 900) / 100,
                   angle = 2 * std::numbers::pi * i / count;
      star.push_back({radius * std::cos(angle), radius * std::sin(angle)});
    }
    checkCovered(star, 1e-4);
  }
}

TEST_CASE("a polygon with no inside still gives its count of triangles", "[import]") {
  const std::string faces = "f 1 1 1 1 1\nf 1 3 2 4\nf 1 2 1 2 1 2\n";
  CHECK(imported("a.obj", corners("v {} {} {}\n") + faces).scene.triangles.size() == 3 + 2 + 4);
}

}  // namespace warren::mesh_files

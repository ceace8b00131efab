#include <numbers>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"
#include "warren/warren.hpp"

namespace warren::test {
namespace {

using Corners = std::vector<Vec3d>;

constexpr std::array<Vec3d, 3> kTriangle{{{0, 0, 5}, {4, 0, 5}, {0, 2, 5}}};
constexpr Planed kItsPlane{{0, 0, 1}, -5};

bool near(Vec3d a, Vec3d b) { return distance(a, b) < 1e-9; }

Corners randomConvexFace(Random& random) {
  const Mat4d placement = Mat4d::translation(random.direction()) * random.rotation();
  Corners face;
  double angle = 0;
  while (angle < 2 * std::numbers::pi) {
    face.push_back(placement.point({3 * std::cos(angle), 2 * std::sin(angle), 0}));
    angle += random.between(0.2, 2);
  }
  return face;
}

TEST_CASE("vectors") {
  CHECK(cross(Vec3d{1, 0, 0}, Vec3d{0, 1, 0}) == Vec3d{0, 0, 1});
  CHECK(dot(Vec3d{1, 2, 3}, Vec3d{4, -5, 6}) == 12);
  CHECK(distance(Vec3d{1, 1, 1}, Vec3d{3, 4, 7}) == 7);
  CHECK(normalise(Vec3d{0, 3, 4}) == Vec3d{0, 0.6, 0.8});
  CHECK(normalise(Vec3d{}) == Vec3d{});
  CHECK(pointAlong(Vec3d{1, 0, 0}, Vec3d{5, 8, 0}, 0.25) == Vec3d{2, 2, 0});
  CHECK(absolute(Vec3{4, -6, 5}) == Vec3{4, 6, 5});
  CHECK(longestAxis(Vec3{4, -6, 5}) == 1);
  CHECK_FALSE((isFinite(Vec3{0, INFINITY, 0}) || isFinite(Vec3{0, 0, NAN})));
}

TEST_CASE("a box starts out empty, and includes its surface") {
  Bounds box;
  CHECK(box.empty());
  box.add(Vec3{0, 4, 0});
  CHECK_FALSE(box.empty());
  box.add(Bounds{{1, 0, 1}, {2, 1, 6}});
  CHECK(box.centre() == Vec3{1, 2, 3});
  CHECK(box.grown(1).size() == Vec3{4, 6, 8});
  CHECK((box.contains({2, 4, 6}) && !box.contains({3, 1, 1})));
  CHECK((box.overlaps({{2, 0, 0}, {3, 1, 1}}) && !box.overlaps({{3, 0, 0}, {4, 1, 1}})));
}

TEST_CASE("transforms compose right to left, and rigid ones invert") {
  const Mat4d rigid =
      Mat4d::translation({10, 0, 0}) * Mat4d::rotation({0, 1, 0}, std::numbers::pi / 2);
  CHECK(near(rigid.point({1, 2, 0}), {10, 2, -1}));
  CHECK(near(rigid.direction({1, 2, 0}), {0, 2, -1}));
  CHECK(near(rigid.rigidInverse().point({10, 2, -1}), {1, 2, 0}));
  CHECK_FALSE(rigid.mirrors());
  CHECK((rigid * Mat4d::scaling({1, -2, 1})).mirrors());

  Mat4d projective;
  projective.at(3, 2) = 1;
  CHECK(projective.point({4, 8, 3}) == Vec3d{1, 2, 0.75});
}

TEST_CASE("a plane's point nearest the origin is -D * N") {
  const Planed plane = Planed::fromCorners(kTriangle[0], kTriangle[1], kTriangle[2]);
  CHECK(plane.normal == kItsPlane.normal);
  CHECK(plane.offset == kItsPlane.offset);
  CHECK(plane.project({}) == Vec3d{0, 0, 5});
  CHECK(plane.flipped().distanceTo({}) == 5);
  CHECK(Planed::fromCorners({0, 0, 0}, {1, 0, 0}, {2, 0, 0}).normal == Vec3d{});
}

TEST_CASE("a path that halts on a plane crosses it once, and an edge is part of its face") {
  CHECK_FALSE(kItsPlane.crossing({0, 0, 7}, {0, 0, 5}));
  CHECK(kItsPlane.crossing({0, 0, 5}, {0, 0, 3}) == Vec3d{0, 0, 5});
  CHECK(crossFace(kTriangle, kItsPlane, {0, 1, 4}, {0, 1, 6}) == Vec3d{0, 1, 5});
}

TEST_CASE("points and faces are classified within a thickness") {
  CHECK(kItsPlane.classify({0, 0, 5.2}, 0.1) == Side::Front);
  CHECK(kItsPlane.classify({0, 0, 4.95}, 0.1) == Side::On);
  CHECK(kItsPlane.classify({0, 0, 4.8}, 0.1) == Side::Back);
  CHECK(kItsPlane.faces({0, 0, 6}));
  CHECK_FALSE(kItsPlane.faces({0, 0, 5}));
  CHECK(classifyFace(kTriangle, kItsPlane, 0) == Side::On);
  CHECK(classifyFace(kTriangle, Planed{{1, 0, 0}, 0}, 0) == Side::Front);
  CHECK(classifyFace(kTriangle, Planed{{1, 0, 0}, -4}, 0) == Side::Back);
  CHECK(classifyFace(kTriangle, Planed{{1, 0, 0}, -1}, 0) == Side::Spanning);
}

TEST_CASE("a split keeps area and facing, and leaves each part on its side") {
  Random random(1);
  int splits = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Corners face = randomConvexFace(random);
    // Every other plane runs through a corner.
    const Vec3d through = trial % 2 == 0 ? face[0] : random.direction();
    const Planed plane = Planed::fromNormal(random.direction(), through);
    if (classifyFace(face, plane, 1e-9) != Side::Spanning) continue;
    ++splits;
    Corners front;
    Corners back;
    splitFace(
        face, plane, 1e-9, [&](Vec3d p) { front.push_back(p); },
        [&](Vec3d p) { back.push_back(p); });
    REQUIRE(near(areaVector(front) + areaVector(back), areaVector(face)));
    REQUIRE(classifyFace(front, plane, 1e-9) == Side::Front);
    REQUIRE(classifyFace(back, plane, 1e-9) == Side::Back);
  }
  CHECK(splits > 200);
}

TEST_CASE("edge planes stand on a face's edges and hold it") {
  const Planed plane = edgePlane(kTriangle, kItsPlane.normal, 2);
  CHECK(plane.normal == Vec3d{1, 0, 0});
  CHECK(plane.offset == 0);
}

TEST_CASE("a huge portal covers its plane's part of the bounds, at any size") {
  Random random(2);
  const double size = GENERATE(0.01, 1e6);
  const Boundsd bounds{Vec3d{3, 3, 3} * size, Vec3d{4, 5, 6} * size};
  for (const Vec3d normal : {Vec3d{0, 1, 0}, Vec3d{-1, 0, 0}, Vec3d{0, 0, 1}, random.direction()}) {
    for (int trial = 0; trial < 50; ++trial) {
      const Vec3d point = random.inside(bounds);
      const Planed plane = Planed::fromNormal(normal, point);
      const auto portal = hugePortal(plane, bounds);
      REQUIRE(classifyFace(portal, plane, size * 1e-12) == Side::On);
      REQUIRE(near(normalise(areaVector(portal)), normal));
      REQUIRE(crossFace(portal, plane, point + normal * size, point - normal * size));
    }
  }
}

TEST_CASE("a segment crosses a triangle between its two ends") {
  const auto hit = crossTriangle(kTriangle, {1, 1, 9}, {1, 1, 1});
  REQUIRE(hit);
  CHECK(hit->t == 0.5);  // The direction is far minus near.
  CHECK(hit->u == 0.25);
  CHECK(hit->v == 0.5);
  CHECK(hit->front);
  CHECK_FALSE(crossTriangle(kTriangle, {1, 1, 1}, {1, 1, 9}).value().front);
  CHECK_FALSE(crossTriangle(kTriangle, {1, 1, 1}, {1, 1, 9}, Sides::FrontOnly));
  CHECK_FALSE(crossTriangle(kTriangle, {1, 1, 4}, {1, 1, 1}));  // t < 0
  CHECK_FALSE(crossTriangle(kTriangle, {1, 1, 9}, {1, 1, 1}, Sides::Both, 0.4));
  CHECK(crossTriangle(kTriangle, {1, 1, 9}, {1, 1, 8}, Sides::Both, 10).value().t == 4);
}

TEST_CASE("the edge plane test and Moller-Trumbore agree") {
  Random random(3);
  int hits = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec3d from = random.inside({{-1, -1, 2}, {4, 3, 8}});
    const Vec3d to = random.inside({{-1, -1, 2}, {4, 3, 8}});
    const auto point = crossFace(kTriangle, kItsPlane, from, to);
    const auto hit = crossTriangle(kTriangle, from, to);
    REQUIRE(point.has_value() == hit.has_value());
    if (!point) continue;
    ++hits;
    REQUIRE(near(*point, pointAlong(from, to, hit->t)));
    REQUIRE(near(*point, {4 * hit->u, 2 * hit->v, 5}));
  }
  CHECK(hits > 100);
}

}  // namespace
}  // namespace warren::test

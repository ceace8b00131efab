// warren/geometry/, in float and in double.
#include <numbers>
#include <vector>

#include "check.hpp"
#include "warren/geometry/face.hpp"
#include "warren/geometry/plane.hpp"
#include "warren/geometry/transform.hpp"
#include "warren/geometry/triangle.hpp"
#include "warren/geometry/vector.hpp"

namespace release1 {
namespace {

using namespace warren;

static_assert(std::is_same_v<Vec3, Vector3<float>> && std::is_same_v<Vec3d, Vector3<double>>);
static_assert(std::is_same_v<Bounds, Bounds3<float>> && std::is_same_v<Boundsd, Bounds3<double>>);
static_assert(std::is_same_v<Plane, Plane3<float>> && std::is_same_v<Planed, Plane3<double>>);
static_assert(std::is_same_v<Mat4, Matrix4<float>> && std::is_same_v<Mat4d, Matrix4<double>>);
static_assert(int(Side::On) == 0 && int(Side::Front) == 1 && int(Side::Back) == 2);
static_assert(int(Side::Spanning) == 3);
static_assert(int(Sides::Both) == 0 && int(Sides::FrontOnly) == 1);

template <class T>
void checkVectors() {
  using V = Vector3<T>;
  static_assert(are<T>(&V::x, &V::y, &V::z));
  static_assert(sizeof(V) == 3 * sizeof(T), "renderers upload vertices as they are");

  constexpr V a{1, 2, 3}, b{.x = 4, .y = -6, .z = 5};
  static_assert(V{} == V{0, 0, 0} && a != b);
  static_assert(a[0] == 1 && a[1] == 2 && a[2] == 3);
  static_assert(Vec3(a) == Vec3{1, 2, 3} && Vec3d(a) == Vec3d{1, 2, 3});
  static_assert(-a == V{-1, -2, -3} && a + b == V{5, -4, 8} && a - b == V{-3, 8, -2});
  static_assert(a * 2 == V{2, 4, 6} && 2 * a == V{2, 4, 6} && a / 2 == V{0.5, 1, 1.5});
  static_assert(dot(a, b) == 7 && cross(a, b) == V{28, 7, -14});
  static_assert(pointAlong(a, b, 0.5) == V{2.5, -2, 4});

  V sum = a;
  CHECK((sum += b) == V{5, -4, 8});
  CHECK((sum -= a) == b);
  sum[1] = 9;
  const auto [x, y, z] = sum;
  CHECK(x == 4 && y == 9 && z == 5);

  CHECK(length(V{2, -3, 6}) == 7 && distance(a, V{3, 5, 9}) == 7);
  CHECK(isNear(normalise(V{0, 3, 4}), {0, T(0.6), T(0.8)}) && normalise(V{}) == V{});
  CHECK(absolute(b) == V{4, 6, 5} && longestAxis(a) == 2 && longestAxis(b) == 1);
  CHECK(isFinite(a) && !isFinite(V{0, INFINITY, 0}) && !isFinite(V{0, 0, NAN}));
}

template <class T>
void checkBounds() {
  using V = Vector3<T>;
  using B = Bounds3<T>;
  static_assert(are<V>(&B::min, &B::max));
  static_assert(is(B::kFar, std::numeric_limits<T>::max()));

  constexpr B box{{0, 0, 0}, {2, 4, 6}};
  static_assert(B{}.empty() && !box.empty());
  static_assert(Bounds(box).max == Vec3{2, 4, 6} && Boundsd(box).max == Vec3d{2, 4, 6});
  static_assert(box.size() == V{2, 4, 6} && box.centre() == V{1, 2, 3});
  static_assert(box.grown(1).min == V{-1, -1, -1} && box.grown(1).max == V{3, 5, 7});
  static_assert(box.contains({2, 4, 6}) && !box.contains({3, 1, 1}));
  static_assert(box.overlaps({{2, 0, 0}, {3, 1, 1}}));
  static_assert(!box.overlaps({.min = {3, 0, 0}, .max = {4, 1, 1}}));

  B all;
  all.add(V{-1, 5, 1});
  CHECK(!all.empty() && all.size() == V{});
  all.add(box);
  CHECK(all.min == V{-1, 0, 0} && all.max == V{2, 5, 6});
}

template <class T>
void checkPlanes() {
  using V = Vector3<T>;
  using P = Plane3<T>;
  static_assert(are<V>(&P::normal) && are<T>(&P::offset));

  constexpr P floor = P::fromNormal({0, 1, 0}, {7, 2, 7});
  static_assert(floor.normal == V{0, 1, 0} && floor.offset == -2);
  static_assert(floor.distanceTo({1, 5, 1}) == 3 && floor.project({1, 5, 1}) == V{1, 2, 1});
  static_assert(floor.flipped().distanceTo({1, 5, 1}) == -3);
  static_assert(floor.classify({0, 3, 0}, 0.5) == Side::Front);
  static_assert(floor.classify({0, 1, 0}, 0.5) == Side::Back);
  static_assert(floor.classify({0, 2.25, 0}, 0.5) == Side::On);
  static_assert(floor.faces({0, 3, 0}) && !floor.faces({0, 1, 0}));
  static_assert(floor.crossing({0, 4, 0}, {4, 0, 0}) == V{2, 2, 0});
  static_assert(!floor.crossing({0, 4, 0}, {0, 2, 0}) && floor.crossing({0, 2, 0}, {0, 0, 0}));

  const P wall = P::fromCorners({0, 0, 3}, {1, 0, 3}, {0, 1, 3});
  CHECK(wall.normal == V{0, 0, 1} && wall.offset == -3);
  CHECK(P::fromCorners({0, 0, 0}, {1, 0, 0}, {2, 0, 0}).normal == V{});
  const P slope{.normal = {0, T(0.6), T(0.8)}, .offset = 1};
  const std::array<V, 2> tangents = slope.tangents();
  CHECK(isNear(length(tangents[0]), 1) && isNear(length(tangents[1]), 1));
  CHECK(isNear(cross(tangents[0], tangents[1]), slope.normal));
}

template <class T>
void checkTransforms() {
  using V = Vector3<T>;
  using M = Matrix4<T>;
  static_assert(are<std::array<T, 16>>(&M::elements));

  constexpr M shift = M::translation({1, 2, 3}), stretch = M::scaling({2, 3, 4});
  constexpr M quarter = M::fromAxes({0, 0, -1}, {0, 1, 0}, {1, 0, 0});
  static_assert(M{}.point({1, 2, 3}) == V{1, 2, 3});
  static_assert(shift.elements[13] == 2 && shift.at(1, 3) == 2 && shift.column(3) == V{1, 2, 3});
  static_assert(shift.point({1, 1, 1}) == V{2, 3, 4} && shift.direction({1, 1, 1}) == V{1, 1, 1});
  static_assert((shift * stretch).point({1, 1, 1}) == V{3, 5, 7});
  static_assert(!stretch.mirrors() && M::scaling({-1, 1, 1}).mirrors());
  static_assert((shift * quarter).rigidInverse().point({1, 2, 2}) == V{1, 0, 0});

  CHECK(M::fromAxes({0, 0, -1}, {0, 1, 0}, {1, 0, 0}, {5, 0, 0}).point({1, 0, 0}) == V{5, 0, -1});
  CHECK(isNear(M::rotation({0, 2, 0}, std::numbers::pi_v<T> / 2).point({1, 1, 0}), {0, 1, -1}));
  M halving{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
  halving.at(3, 3) = 2;
  CHECK(halving.point({2, 4, 6}) == V{1, 2, 3});
}

template <class T>
void checkFaces() {
  using V = Vector3<T>;
  using P = Plane3<T>;
  const std::array<V, 4> square{{{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}}};
  const P own{{0, 0, 1}, 0}, cut{{1, 0, 0}, -1};
  CHECK(classifyFace(square, own, 0.125) == Side::On);
  CHECK(classifyFace(square, P{{0, 0, 1}, 1}, 0.125) == Side::Front);
  CHECK(classifyFace(square, P{{0, 0, 1}, -1}, 0.125) == Side::Back);
  CHECK(classifyFace(square, cut, 0.125) == Side::Spanning);

  std::vector<V> front, back;
  splitFace(
      square, cut, 0.125, [&](V corner) { front.push_back(corner); },
      [&](V corner) { back.push_back(corner); });
  CHECK(front.size() == 4 && isNear(areaVector(front), {0, 0, 12}));
  CHECK(back.size() == 4 && isNear(areaVector(back), {0, 0, 4}));

  const P last = edgePlane(square, own.normal, 3);
  CHECK(last.normal == V{1, 0, 0} && last.offset == 0);
  CHECK(crossFace(square, own, V{1, 2, 1}, V{1, 2, -1}) == V{1, 2, 0});
  CHECK(crossFace(square, own, V{4, 2, -1}, V{4, 2, 1}) == V{4, 2, 0});
  CHECK(!crossFace(square, own, V{5, 2, 1}, V{5, 2, -1}));

  const std::array<V, 4> portal = hugePortal(cut, Bounds3<T>{{0, 0, 0}, {4, 4, 4}});
  CHECK(classifyFace(portal, cut, 0.125) == Side::On && areaVector(portal).x >= 16);
  CHECK(crossFace(portal, cut, V{0, 0, 0}, V{4, 0, 0}));
  CHECK(crossFace(portal, cut, V{0, 4, 4}, V{4, 4, 4}));
}

template <class T>
void checkTriangles() {
  using V = Vector3<T>;
  using C = TriangleCrossing<T>;
  static_assert(are<T>(&C::t, &C::u, &C::v) && are<bool>(&C::front));
  static_assert(C{1, 2, 3, true}.u == 2 && C{.t = 1, .u = 2, .v = 3, .front = true}.v == 3);

  const std::array<V, 3> triangle{{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}};
  const V before{1, 2, 3}, behind{1, 2, -1};
  const C hit = crossTriangle(triangle, before, behind).value();
  CHECK(isNear(hit.t, 0.75) && isNear(hit.u, 0.25) && isNear(hit.v, 0.5) && hit.front);
  CHECK(!crossTriangle(triangle, behind, before).value().front);
  CHECK(!crossTriangle(triangle, behind, before, Sides::FrontOnly));
  CHECK(!crossTriangle(triangle, before, behind, Sides::Both, 0.5));
  CHECK(!crossTriangle(triangle, V{3, 3, 1}, V{3, 3, -1}));
}

template <class T>
void checkIn() {
  checkVectors<T>();
  checkBounds<T>();
  checkPlanes<T>();
  checkTransforms<T>();
  checkFaces<T>();
  checkTriangles<T>();
}

}  // namespace

void checkGeometry() {
  checkIn<float>();
  checkIn<double>();
}

}  // namespace release1

// Finely divided things to furnish a test's scene with.
#pragma once

#include <map>
#include <numbers>

#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace warren::test {

/// Triangles between the points `at(row, column)`, facing as the cross product of a step in the
/// first with one in the second.
template <class PointAt>
void addGrid(SceneBuilder& builder, int rows, int columns, PointAt at) {
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < columns; ++column)
      builder.face({at(row, column), at(row + 1, column), at(row + 1, column + 1)})
          .face({at(row, column), at(row + 1, column + 1), at(row, column + 1)});
}

/// Closed, of `4 * rings * rings` triangles.
inline void addBall(SceneBuilder& builder, Vec3d centre, double radius, int rings) {
  addGrid(builder, 2 * rings, rings, [&](int sector, int ring) {
    const double round = std::numbers::pi * (sector % (2 * rings)) / rings;
    const double down = std::numbers::pi * ring / rings;
    const double width = ring % rings == 0 ? 0 : std::sin(down);
    return centre +
           Vec3d{width * std::cos(round), std::cos(down), width * std::sin(round)} * radius;
  });
}

/// Quads of 1 m, turned every way, as the leaves of a bush are.
inline void addCards(SceneBuilder& builder, Random& random, const Boundsd& middles, int count) {
  for (int card = 0; card < count; ++card) {
    const Vec3d middle = random.inside(middles);
    builder.place(Mat4d::translation(middle) * random.rotation())
        .face({{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}});
  }
  builder.place({});
}

/// A watertight room from the origin to (6, 3, 6), whose every vertex is up to 4 mm out of place.
inline SceneBuilder scannedRoom(Random& random, int steps) {
  std::map<std::array<int, 3>, Vec3d> points;
  SceneBuilder builder;
  for (size_t side = 0; side < 6; ++side) {
    addGrid(builder, steps, steps, [&](int row, int column) {
      std::array<int, 3> at{};
      at[side / 2] = side % 2 == 0 ? 0 : steps;
      at[(side / 2 + 1) % 3] = side % 2 == 0 ? row : column;
      at[(side / 2 + 2) % 3] = side % 2 == 0 ? column : row;
      const Vec3d exact = Vec3d{6.0 * at[0], 3.0 * at[1], 6.0 * at[2]} / steps;
      return points.try_emplace(at, exact + random.inside(Boundsd{{}, {}}.grown(0.004)))
          .first->second;
    });
  }
  return builder;
}

}  // namespace warren::test

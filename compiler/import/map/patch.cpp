#include "compiler/import/map/patch.hpp"

#include <algorithm>
#include <numeric>

namespace warren::map {
namespace {

/// Four errors add up: the bend along each direction, the twist, and the fitting of the edges.
constexpr double kErrorShare = kPatchTolerance / 4;

/// This is enough for a curve that bows out by 8,192 units.
constexpr size_t kMostSteps = 128;

using Curve = std::array<Corner, 3>;

Corner pointOn(const Curve& curve, double t) {
  return cornerAlong(cornerAlong(curve[0], curve[1], t), cornerAlong(curve[1], curve[2], t), t);
}

/// With n chords, a quadratic curve strays by its second difference over 4 n^2. The count is a
/// power of two, so that a curve which an editor has halved is still cut at the same points.
size_t stepsFor(const Curve& curve) {
  const double bend = length(curve[0].position + curve[2].position - curve[1].position * 2);
  size_t steps = 1;
  while (steps < kMostSteps && bend > 4 * kErrorShare * double(steps * steps)) steps *= 2;
  return steps;
}

/// The point at `t` on the chords that the curve needs for itself.
Vec3d pointOnChords(const Curve& curve, double t) {
  const auto steps = double(stepsFor(curve));
  const double before = std::floor(t * steps);
  return pointAlong(pointOn(curve, before / steps).position,
                    pointOn(curve, (before + 1) / steps).position, t * steps - before);
}

Curve acrossColumns(const Patch& patch, size_t first, size_t row) {
  return {patch.at(first, row), patch.at(first + 1, row), patch.at(first + 2, row)};
}

Curve acrossRows(const Patch& patch, size_t column, size_t first) {
  return {patch.at(column, first), patch.at(column, first + 1), patch.at(column, first + 2)};
}

}  // namespace

PatchGrid::PatchGrid(const Patch& patch)
    : patch_(patch),
      steps_{std::vector<size_t>(patch.columns / 2, 1), std::vector<size_t>(patch.rows / 2, 1)} {
  for (size_t span = 0; span < steps_[0].size(); ++span)
    for (size_t row = 0; row < patch.rows; ++row)
      steps_[0][span] = std::max(steps_[0][span], stepsFor(acrossColumns(patch, 2 * span, row)));
  for (size_t span = 0; span < steps_[1].size(); ++span)
    for (size_t column = 0; column < patch.columns; ++column)
      steps_[1][span] = std::max(steps_[1][span], stepsFor(acrossRows(patch, column, 2 * span)));
  refineWhereTwisted();
}

// A saddle is straight both ways, and yet is not flat. Two triangles stray from it by the mixed
// difference of its control points, over the product of the steps.
void PatchGrid::refineWhereTwisted() {
  for (size_t column = 0; column + 1 < patch_.columns; ++column) {
    for (size_t row = 0; row + 1 < patch_.rows; ++row) {
      const Vec3d a = patch_.at(column, row).position;
      const Vec3d b = patch_.at(column + 1, row).position;
      const Vec3d c = patch_.at(column + 1, row + 1).position;
      const Vec3d d = patch_.at(column, row + 1).position;
      const double twist = std::abs(dot(a - b + c - d, normalise(cross(c - a, d - b))));
      size_t& across = steps_[0][column / 2];
      size_t& along = steps_[1][row / 2];
      while (std::min(across, along) < kMostSteps && twist > kErrorShare * double(across * along))
        (across < along ? across : along) *= 2;
    }
  }
}

uint64_t PatchGrid::triangleCount() const {
  auto sumOf = [](const auto& steps) {
    return std::accumulate(steps.begin(), steps.end(), uint64_t{0});
  };
  return 2 * sumOf(steps_[0]) * sumOf(steps_[1]);
}

std::vector<PatchGrid::Station> PatchGrid::stationsAlong(size_t direction) const {
  std::vector<Station> stations;
  const std::vector<size_t>& steps = steps_[direction];
  for (size_t span = 0; span < steps.size(); ++span)
    for (size_t step = span == 0 ? 0 : 1; step <= steps[span]; ++step)
      stations.push_back({2 * span, step, steps[span]});
  return stations;
}

Corner PatchGrid::cornerAt(Station column, Station row) const {
  const double u = double(column.step) / double(column.steps);
  const double v = double(row.step) / double(row.steps);
  Curve curve;
  for (size_t i = 0; i < 3; ++i)
    curve[i] = pointOn(acrossColumns(patch_, column.first, row.first + i), u);
  Corner corner = pointOn(curve, v);

  auto edgeAt = [](Station station, size_t points) -> std::optional<size_t> {
    if (station.step == 0) return 0;
    if (station.step == station.steps && station.first + 3 == points) return points - 1;
    return std::nullopt;
  };
  if (const auto edgeColumn = edgeAt(column, patch_.columns))
    corner.position = pointOnChords(acrossRows(patch_, *edgeColumn, row.first), v);
  else if (const auto edgeRow = edgeAt(row, patch_.rows))
    corner.position = pointOnChords(acrossColumns(patch_, column.first, *edgeRow), u);
  return corner;
}

std::vector<std::array<Corner, 3>> PatchGrid::triangles() const {
  const std::vector<Station> rows = stationsAlong(1);
  std::vector<std::array<Corner, 3>> triangles;
  auto add = [&](const Corner& a, const Corner& b, const Corner& c) {
    // Where an edge shrinks to a point, as at the tip of a cone, half of each quad has no area.
    if (length(cross(b.position - a.position, c.position - a.position)) > 1e-9)
      triangles.push_back({a, b, c});
  };
  std::vector<Corner> last, next;
  for (const Station column : stationsAlong(0)) {
    next.clear();
    for (const Station row : rows) next.push_back(cornerAt(column, row));
    for (size_t row = 1; row < last.size(); ++row) {
      add(last[row - 1], next[row - 1], next[row]);
      add(last[row - 1], next[row], last[row]);
    }
    last.swap(next);
  }
  return triangles;
}

}  // namespace warren::map

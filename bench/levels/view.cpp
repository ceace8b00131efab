// Times opening a level and culling it from the viewpoints on standard input, and prints JSON.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iostream>
#include <vector>

#include "warren/warren.hpp"

namespace {

using namespace warren;

template <class Work>
double microseconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
      .count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

double trianglesIn(const VisibleSet& set) {
  double count = 0;
  for (const DrawRange& range : set.ranges()) count += range.count;
  return count;
}

/// Cameras as games have them: at any heading, tilted by up to 45 degrees, and from 30 to 120
/// degrees wide. On average one takes in 0.13 of all directions.
Frustum camera(Vec3 eye, size_t index) {
  const float heading = 2.399963F * float(index);  // the golden angle
  const float rise = float(index * 23 % 61) / 30 - 1;
  const float degrees = 30 + float(index * 37 % 91);
  return *Frustum::fromCamera(eye, {std::cos(heading), rise, std::sin(heading)}, {0, 1, 0}, degrees,
                              1);
}

}  // namespace

int main(int argc, char** argv) {
  const Result<Level> level = Level::open(argc == 2 ? argv[1] : "");
  if (!level) {
    std::cerr << "usage: warren-bench-view LEVEL.wrn <VIEWPOINTS: " << level.error().message
              << '\n';
    return 1;
  }
  std::vector<double> openings(9);
  for (double& time : openings) time = microseconds([&] { (void)Level::open(argv[1]); });

  constexpr int kViewsAPoint = 8;
  VisibleSet set(*level);
  std::vector<double> views;
  double points = 0;
  double withoutCell = 0;
  double potential = 0;
  double viewed = 0;
  for (Vec3 eye; std::cin >> eye.x >> eye.y >> eye.z; ++points) {
    set.gather(level->locate(eye));
    withoutCell += set.viewerCell() == kNone ? 1 : 0;
    potential += trianglesIn(set);
    for (int turn = 0; turn < kViewsAPoint; ++turn) {
      const Frustum frustum = camera(eye, views.size());
      views.push_back(microseconds([&] { set.gather(frustum); }));
      viewed += trianglesIn(set) / kViewsAPoint;
    }
  }
  const double all = std::max(points, 1.0) * level->info().triangles;
  std::printf(R"({"open_ms": %g, "pvs_share": %g, "view_share": %g, "view_us": %g, )"
              R"("without_cell": %g})"
              "\n",
              median(openings) / 1000, potential / all, viewed / all, median(views), withoutCell);
}

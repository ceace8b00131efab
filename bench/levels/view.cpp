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

/// Points spread evenly over a sphere, by the golden angle.
Vec3 direction(size_t index) {
  constexpr size_t kCount = 61;
  const float y = 1 - (2 * float(index * 23 % kCount) + 1) / kCount;
  const float angle = 2.399963F * float(index);
  return Vec3{std::cos(angle), 0, std::sin(angle)} * std::sqrt(1 - y * y) + Vec3{0, y, 0};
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
      const auto frustum = Frustum::fromCamera(eye, direction(views.size()), {0, 1, 0}, 90, 1);
      views.push_back(microseconds([&] { set.gather(*frustum); }));
      viewed += trianglesIn(set) / kViewsAPoint;
    }
  }
  const double all = std::max(points, 1.0) * level->info().triangles;
  std::printf(R"({"open_ms": %g, "pvs_share": %g, "view_share": %g, "view_us": %g, )"
              R"("without_cell": %g})"
              "\n",
              median(openings) / 1000, potential / all, viewed / all, median(views), withoutCell);
}

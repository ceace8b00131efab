// Times opening a level and culling it, and prints JSON. Each line of standard input is an eye, and
// then perhaps the direction that it looks in.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iostream>
#include <numeric>
#include <sstream>
#include <vector>

#include "warren/warren.hpp"

namespace {

using namespace warren;
using Figures = std::vector<double>;

/// The least of a few tries, since the machine's other work only ever adds.
template <class Work>
double microseconds(Work work) {
  double least = Boundsd::kFar;
  for (int round = 0; round < 5; ++round) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
    least = std::min(least, took.count());
  }
  return least;
}

double percentile(Figures values, size_t percent) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() * percent / 100];
}

double mean(const Figures& values) {
  return values.empty() ? 0 : std::reduce(values.begin(), values.end()) / double(values.size());
}

double trianglesIn(const VisibleSet& set) {
  double count = 0;
  for (const DrawRange& range : set.ranges()) count += range.count;
  return count;
}

/// Cameras are 60 degrees high and 16:9. An eye with no direction gets the next of a series that is
/// spread all round, and tilted by up to 45 degrees.
std::vector<Frustum> readCameras(std::istream& input) {
  std::vector<Frustum> cameras;
  for (std::string line; std::getline(input, line);) {
    std::istringstream words(line);
    Vec3 eye;
    Vec3 forward;
    if (!(words >> eye.x >> eye.y >> eye.z)) continue;
    if (!(words >> forward.x >> forward.y >> forward.z)) {
      const float heading = 2.399963F * float(cameras.size());  // the golden angle
      forward = {std::cos(heading), float(cameras.size() * 23 % 61) / 30 - 1, std::sin(heading)};
    }
    if (const auto camera = Frustum::fromCamera(eye, forward, {0, 1, 0}, 60, 16.0F / 9))
      cameras.push_back(*camera);
  }
  return cameras;
}

}  // namespace

int main(int argc, char** argv) {
  const Result<Level> level = Level::open(argc == 2 ? argv[1] : "");
  if (!level) {
    std::cerr << "usage: warren-bench-view LEVEL.wrn <CAMERAS: " << level.error().message << '\n';
    return 1;
  }
  constexpr uint32_t kDrawCost = 64;
  VisibleSet set(*level);
  Figures withoutCell, potential, viewed, times, objectTimes, draws, drawn;
  for (const Frustum& camera : readCameras(std::cin)) {
    set.setListing({});
    set.gather(level->locate(camera.eye));
    withoutCell.push_back(set.viewerCell() == kNone ? 1 : 0);
    potential.push_back(trianglesIn(set));
    times.push_back(microseconds([&] { set.gather(camera); }));
    viewed.push_back(trianglesIn(set));
    set.setListing({.drawCost = kDrawCost});
    set.gather(camera);
    draws.push_back(double(set.ranges().size()));
    drawn.push_back(trianglesIn(set));
    set.setListing({Grain::Objects});
    objectTimes.push_back(microseconds([&] { set.gather(camera); }));
  }
  std::printf(R"({"open_ms": %g, "without_cell": %g, "pvs": %g, "view": %g, "view_us": %g, )"
              R"("view_us_p95": %g, "objects_us": %g, "draws": %g, "drawn": %g})"
              "\n",
              microseconds([&] { (void)Level::open(argv[1]); }) / 1000, mean(withoutCell),
              mean(potential), mean(viewed), percentile(times, 50), percentile(times, 95),
              mean(objectTimes), mean(draws), mean(drawn));
}

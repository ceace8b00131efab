#include "bench/collision/gameplay.hpp"

#include <random>

#include "bench/collision/race.hpp"
#include "warren/warren.hpp"

namespace warren::bench {
namespace {

constexpr float kRange = 40;
constexpr size_t kSources = 100;
constexpr size_t kListeners = 50;
constexpr size_t kRays = 50'000;

/// Each listener, and then its sources.
std::vector<std::vector<Vec3>> pickSounds(std::span<const Vec3> places) {
  std::mt19937 random(1);
  std::vector<std::vector<Vec3>> sounds(kListeners);
  for (std::vector<Vec3>& points : sounds)
    while (points.size() <= kSources)
      if (const Vec3 place = places[random() % places.size()];
          points.empty() || distance(place, points[0]) < kRange)
        points.push_back(place);
  return sounds;
}

}  // namespace

void addBoxes(Scene& scene, std::span<const Vec3> places, size_t count, SurfaceKind kind,
              const Boundsd& sizes) {
  constexpr std::array<std::array<uint32_t, 4>, 6> kSides = {
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  std::mt19937 random(1);
  auto between = [&](double least, double most) {
    return std::lerp(least, most, double(random()) * 0x1p-32);
  };
  auto sizeAlong = [&](int axis) { return between(sizes.min[axis], sizes.max[axis]); };
  for (size_t box = 0; box < count; ++box) {
    const Mat4d placement = Mat4d::translation(Vec3d(places[random() % places.size()])) *
                            Mat4d::rotation({0, 1, 0}, between(0, 3)) *
                            Mat4d::scaling({sizeAlong(0), sizeAlong(1), sizeAlong(2)});
    const auto first = uint32_t(scene.vertices.size());
    for (int corner = 0; corner < 8; ++corner)
      scene.vertices.push_back(
          placement.point({(corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5}));
    const auto surface = uint32_t(scene.surfaces.size());
    for (const auto& [a, b, c, d] : kSides) {
      scene.triangles.push_back({{first + a, first + b, first + c}, surface});
      scene.triangles.push_back({{first + a, first + c, first + d}, surface});
    }
    scene.surfaces.push_back({.object = uint32_t(scene.objects.size()), .kind = kind});
    scene.objects.push_back({"box"});
  }
}

GameplayTimes timeGameplay(const Level& level, std::span<const Vec3> places, int rounds) {
  const std::vector<Workload> workloads = makeWorkloads(level, places, kRays);
  const auto& rays = std::ranges::find(workloads, "ray-short", &Workload::name)->segments;
  const auto sounds = pickSounds(places);
  std::optional<SoundSurvey> shared;
  std::optional<SoundListener> listener;
  const double survey = secondsOf([&] { shared.emplace(level); });
  const double further = secondsOf([&] { listener.emplace(*shared); });

  std::vector<double> shortRay, pointVolumes, search, sources;
  std::array<uint32_t, 64> found;
  double heard = 0;
  for (int round = 0; round < rounds; ++round) {
    shortRay.push_back(secondsOf([&] {
      for (const Segment& ray : rays) castRay(level, ray.from, ray.to);
    }));
    pointVolumes.push_back(secondsOf([&] {
      for (const Segment& ray : rays) volumesAt(level, ray.from, found);
    }));
    search.push_back(0);
    sources.push_back(0);
    for (const std::vector<Vec3>& points : sounds) {
      search.back() += secondsOf([&] { listener->listen(points[0], kRange); });
      sources.back() += secondsOf([&] {
        for (const Vec3 source : std::span(points).subspan(1))
          heard += listener->hear(source) ? 1 : 0;
      });
    }
  }
  return {.shortRay = median(shortRay) / double(rays.size()),
          .pointVolumes = median(pointVolumes) / double(rays.size()),
          .survey = survey,
          .listener = further,
          .search = median(search) / kListeners,
          .sources = median(sources) / kListeners,
          .shareHeard = heard / double(rounds * kListeners * kSources)};
}

}  // namespace warren::bench

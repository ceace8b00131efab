#include "bench/collision/parts.hpp"

#include "bench/collision/race.hpp"
#include "warren/warren.hpp"

namespace warren::bench {
namespace {

constexpr size_t kRaysAmongParts = 50'000;
constexpr size_t kWalkers = 200;
constexpr size_t kTicks = 50;

/// Returns the seconds of a tick, for walkers that start where the rays do, and drop to the floor.
double timeWalks(const Collider& collider, std::span<const Segment> rays) {
  const Mover mover(collider, {});
  double seconds = 0;
  for (const Segment& ray : rays) {
    Vec3 position = mover.move(ray.from, {0, -4, 0}).position;
    const Vec3 way = ray.to - ray.from;
    const Vec3 motion = normalise(Vec3{way.x, 0, way.z}) * 0.06F - Vec3{0, 0.003F, 0};
    seconds += secondsOf([&] {
      for (size_t tick = 0; tick < kTicks; ++tick) position = mover.move(position, motion).position;
    });
  }
  return seconds / double(rays.size() * kTicks);
}

double timeRays(const Collider& collider, std::span<const Segment> rays) {
  const double seconds = secondsOf([&] {
    for (const Segment& ray : rays) castRay(collider, ray.from, ray.to);
  });
  return seconds / double(rays.size());
}

}  // namespace

PartTimes timeParts(const Level& bare, const Level& crowded, std::span<const Vec3> places,
                    int rounds) {
  const std::vector<Workload> workloads = makeWorkloads(bare, places, kRaysAmongParts);
  const auto& rays = std::ranges::find(workloads, "ray-short", &Workload::name)->segments;
  Parts parts(crowded);
  std::vector<Mat4> placements(crowded.info().parts);
  auto prepareTick = [&](int tick) {
    for (uint32_t part = 0; part < placements.size(); ++part)
      placements[part] = Mat4::translation(Vec3{0.05F, 0.01F, 0.03F} * float(tick % 32)) *
                         crowded.part(part).turned({0, 1, 0}, 0.05F * float(tick));
  };
  auto placeAll = [&] {
    for (uint32_t part = 0; part < placements.size(); ++part) parts.place(part, placements[part]);
  };
  constexpr int kFirstTick = 16;
  prepareTick(kFirstTick);
  placeAll();

  // A game spawns no character inside a part.
  auto pickWalks = [&] {
    const Shape withRoom = Shape::capsule(0.31F, {0, 0.6F, 0});
    std::vector<Segment> walks;
    for (const Segment& each : rays)
      if (walks.size() < kWalkers && !overlaps(parts, withRoom, each.from)) walks.push_back(each);
    return walks;
  };

  std::vector<double> bareRay, ray, bareMove, move, placing;
  for (int round = 1; round <= rounds; ++round) {
    prepareTick(kFirstTick + round);
    placing.push_back(secondsOf(placeAll));
    bareRay.push_back(timeRays(bare, rays));
    ray.push_back(timeRays(parts, rays));
    const std::vector<Segment> walks = pickWalks();
    bareMove.push_back(timeWalks(bare, walks));
    move.push_back(timeWalks(parts, walks));
  }
  return {median(bareRay), median(ray), median(bareMove), median(move), median(placing)};
}

}  // namespace warren::bench

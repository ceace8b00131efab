// Replays queries, views, sounds and moves on a stored level through each vector path that this
// processor has. Every bit of every answer goes into a hash, which no compiler or processor may
// change.
#include <cinttypes>
#include <cstdio>

#include "runtime/level/level_data.hpp"
#include "tests/support/player.hpp"
#include "warren/sound.hpp"
#include "warren/visibility.hpp"

namespace warren::test {
namespace {

constexpr uint64_t kStoredHash = 0x08263c4fcd696762;

/// FNV-1a, a word at a time.
struct Hash {
  void add(uint32_t word) { value = (value ^ word) * 0x100000001b3; }
  void add(float number) { add(std::bit_cast<uint32_t>(number)); }
  void add(Vec3 vector) {
    for (int axis = 0; axis < 3; ++axis) add(vector[axis]);
  }
  void add(const SurfacePoint& where) {
    add(where.point);
    add(where.normal);
    add(where.triangle);
  }

  uint64_t value = 0xcbf29ce484222325;
};

void replayQueries(const Collider& collider, Hash& hash) {
  constexpr Boundsd kRooms{{0, 0, 0}, {8.2, 3, 4}};
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    const Vec3 from(random.inside(kRooms));
    const Vec3 to = from + Vec3(random.direction() * 5);
    const RayHit ray = castRay(collider, from, to).value_or(RayHit{});
    hash.add(ray);
    hash.add(Vec3{ray.t, ray.u, ray.v});
    hash.add(closestPoint(collider, from, 1).value_or(NearestPoint{}));
    for (const Shape& shape : {Shape::sphere(0.3F), Shape::capsule(0.2F, {0.1F, 0.4F, 0}),
                               Shape::box({0.2F, 0.4F, 0.3F})}) {
      const SweepHit hit = sweep(collider, shape, from, to).value_or(SweepHit{});
      hash.add(hit);
      hash.add(hit.t);
      hash.add(hit.depth);
    }
  }
}

void replayViews(const Level& level, Hash& hash) {
  VisibleSet set(level);
  auto addAnswer = [&] {
    for (const DrawRange& range : set.ranges()) {
      hash.add(range.first);
      hash.add(range.count);
    }
    for (const uint32_t cell : set.cells()) hash.add(cell);
  };
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    const Vec3 eye(random.inside({{-1, -1, -1}, {9, 4, 5}}));
    const Vec3 back(random.direction());
    const auto [right, up] = Plane{back, 0}.tangents();
    const Mat4 view = Mat4::fromAxes(right, up, back, eye).rigidInverse();
    // With no tangent, whose last bit differs between libraries.
    const Mat4 perspective{{1, 0, 0, 0, 0, 1.5F, 0, 0, 0, 0, -1, -1, 0, 0, -0.1F, 0}};
    set.gatherView((round % 4 == 0 ? Mat4::scaling({1, 1, -0.1F}) : perspective) * view,
                   DepthRange::ZeroToOne);
    addAnswer();
    set.gatherCasters(ShadowLight::sun(back, Bounds{eye, eye}.grown(1)));
    addAnswer();
  }
}

void replaySounds(const Level& level, Hash& hash) {
  constexpr Boundsd kRooms{{0, 0, 0}, {8.2, 3, 4}};
  SoundListener listener(level);
  Random random(4);
  for (int round = 0; round < 100; ++round) {
    listener.listen(Vec3(random.inside(kRooms)), 20);
    const SoundPath path = listener.hear(Vec3(random.inside(kRooms))).value_or(SoundPath{});
    hash.add(path.distance);
    hash.add(path.from);
  }
}

uint64_t replay(const Level& level) {
  Hash hash;
  replayQueries(level, hash);
  replayViews(level, hash);
  replaySounds(level, hash);
  const Mat4 turned = Mat4::fromAxes({0.8F, 0, 0.6F}, {0, 1, 0}, {-0.6F, 0, 0.8F}, {1, 0, -2});
  replayQueries({level, turned}, hash);
  Random random(2);
  Player player(random);
  const Mover mover(level, {});
  Move move{{7, 1.5F, 2}, {}};
  for (int tick = 0; tick < 1000; ++tick) {
    move = mover.move(move.position, player.next(move));
    hash.add(move.position);
    hash.add(move.ground.value_or(Ground{}));
    hash.add(level.locate(move.position));
    hash.add(mover.carry(move.position, 0, {}, turned).position);
  }
  return hash.value;
}

}  // namespace
}  // namespace warren::test

int main(int argc, char** argv) {
  const auto level = warren::Level::open(argc == 2 ? argv[1] : "");
  if (!level) {
    std::puts(level.error().message.c_str());
    return 1;
  }
  int status = 0;
  for (const warren::Kernels* kernels : warren::usableKernels()) {
    dataOf(*level).kernels = kernels;
    const uint64_t hash = warren::test::replay(*level);
    std::printf("%-9s 0x%016" PRIx64 "\n", kernels->name, hash);
    if (hash != warren::test::kStoredHash) status = 1;
  }
  return status;
}

// Replays queries, views, sounds and moves on the stored levels, through each vector path that this
// processor has. Every bit of every answer goes into a hash, which no compiler or processor may
// change. Usage: warren-replay tests/formats
#include <cinttypes>
#include <cstdio>

#include "runtime/level/level_data.hpp"
#include "tests/support/player.hpp"
#include "warren/warren.hpp"

namespace warren::test {
namespace {

constexpr Boundsd kRooms{{0, 0, 0}, {8.2, 3, 4}};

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
  void add(std::span<const DrawRange> ranges) {
    for (const DrawRange& range : ranges) {
      add(range.first);
      add(range.count);
    }
  }

  uint64_t value = 0xcbf29ce484222325;
};

void replayQueries(const Collider& collider, Hash& hash) {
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

void replayViews(const Level& level, const Boundsd& eyes, Doors doors, Hash& hash) {
  VisibleSet set(level);
  auto addAnswer = [&] {
    hash.add(set.ranges());
    for (const uint32_t cell : set.cells()) hash.add(cell);
    for (const uint32_t part : set.parts()) hash.add(part);
  };
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    const Vec3 eye(random.inside(eyes));
    const Vec3 back(random.direction());
    const auto [right, up] = Plane{back, 0}.tangents();
    const Mat4 view = Mat4::fromAxes(right, up, back, eye).rigidInverse();
    // With no tangent, whose last bit differs between libraries.
    const Mat4 perspective{{1, 0, 0, 0, 0, 1.5F, 0, 0, 0, 0, -1, -1, 0, 0, -0.1F, 0}};
    set.gatherView((round % 4 == 0 ? Mat4::scaling({1, 1, -0.1F}) : perspective) * view,
                   DepthRange::ZeroToOne, doors);
    addAnswer();
    set.gatherCasters(ShadowLight::sun(back, Bounds{eye, eye}.grown(1)), doors);
    addAnswer();
  }
}

void replaySounds(const Level& level, Hash& hash) {
  SoundListener listener(level);
  Random random(4);
  for (int round = 0; round < 100; ++round) {
    listener.listen(Vec3(random.inside(kRooms)), 20);
    const SoundPath path = listener.hear(Vec3(random.inside(kRooms))).value_or(SoundPath{});
    hash.add(path.distance);
    hash.add(path.from);
    hash.add(path.towards);
  }
}

void replayVersion1(const Level& level, Hash& hash) {
  replayQueries(level, hash);
  replayViews(level, kRooms.grown(1), {}, hash);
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
}

void replayVolumesAndProps(const Level& level, Hash& hash) {
  constexpr Boundsd kAroundTheCrate{{0.5, 0, 0.5}, {1.5, 0.7, 1.5}};
  Random random(5);
  for (int round = 0; round < 200; ++round) {
    hash.add(level.locate(Vec3(random.inside(kAroundTheCrate))));
    const Vec3 from(random.inside(kRooms));
    const Vec3 to(random.inside(kRooms));
    std::array<uint32_t, 1> inside;
    hash.add(uint32_t(volumesAt(level, from, inside).count));
    for (const Shape& shape :
         {Shape::capsule(0.2F, {0.1F, 0.4F, 0}), Shape::box({0.2F, 0.4F, 0.3F})}) {
      hash.add(uint32_t(volumesAt(level, shape, from, inside).count));
      std::array<VolumeCrossing, 2> crossings;
      const size_t count = crossVolumes(level, shape, from, to, crossings).count;
      for (const VolumeCrossing& crossing : std::span(crossings).first(count)) {
        hash.add(crossing.t);
        hash.add(crossing.point);
        hash.add(crossing.normal);
      }
    }
  }
}

void replayLampsAndDoors(const Level& level, Hash& hash) {
  VisibleSet casters(level);
  SoundListener listener(level);
  Random random(6);
  for (int round = 0; round < 100; ++round) {
    const std::array<uint8_t, 1> closed = {uint8_t(round % 2)};
    const Vec3 position(random.inside(kRooms));
    casters.gatherCasters(ShadowLight::point(position, 3), {closed});
    hash.add(casters.ranges());
    hash.add(uint32_t(casters.cells().size()));
    hash.add(uint32_t(casters.mayIncludeVolume(0)));
    listener.listen(position, 20, {closed}, 5);
    hash.add(listener.hear(Vec3(random.inside(kRooms))).value_or(SoundPath{}).distance);
  }
}

/// The level of version 2 also has a volume, detail and a prop.
void replayVersion2(const Level& level, Hash& hash) {
  replayVersion1(level, hash);
  replayVolumesAndProps(level, hash);
  replayLampsAndDoors(level, hash);
}

void replayRiding(const Level& level, Hash& hash) {
  Parts parts(level);
  const uint32_t lift = level.findPart("lift");
  const Mover mover(parts, {});
  Vec3 position{7.5F, 1.1F, 0.6F};
  for (int tick = 1; tick <= 50; ++tick) {
    const Mat4 before = parts.placement(lift);
    parts.place(lift, Mat4::translation(Vec3{-0.01F, 0.01F, 0.02F} * float(tick)));
    position = mover.carryByPart(position, lift, before, parts.placement(lift)).position;
    const Move move = mover.move(position, {0.003F, -0.1F, 0});
    position = move.position;
    hash.add(position);
    hash.add(move.ground.value_or(Ground{}));
  }
}

/// The level of version 3 also has a lift, and a yard whose views draw antiportals and pass one-way
/// portals.
void replayVersion3(const Level& level, Hash& hash) {
  constexpr Boundsd kYard{{-7, 0, -1}, {0, 3, 5}};
  replayVersion2(level, hash);
  replayRiding(level, hash);
  Parts parts(level);
  parts.place(level.findPart("gate"));
  // The lift is tilted and twice as large, in the middle of the west room.
  parts.place(level.findPart("lift"),
              Mat4::fromAxes({1.6F, 1.2F, 0}, {-1.2F, 1.6F, 0}, {0, 0, 2}, {-10, -7.5F, 1}));
  replayQueries(parts, hash);
  replayViews(level, kYard, parts, hash);
}

bool givesStoredHash(const std::string& folder, void (*replay)(const Level&, Hash&),
                     uint64_t stored) {
  const auto level = Level::open((folder + "/level.wrn").c_str());
  if (!level) {
    std::puts(level.error().message.c_str());
    return false;
  }
  bool allAgree = true;
  for (const Kernels* kernels : usableKernels()) {
    dataOf(*level).kernels = kernels;
    Hash hash;
    replay(*level, hash);
    std::printf("%-9s 0x%016" PRIx64 "\n", kernels->name, hash.value);
    if (hash.value != stored) allAgree = false;
  }
  return allAgree;
}

}  // namespace
}  // namespace warren::test

int main(int argc, char** argv) {
  using namespace warren::test;
  const std::string formats = argc == 2 ? argv[1] : "";
  const bool first = givesStoredHash(formats + "/version1", replayVersion1, 0xae7907807100778b);
  const bool second = givesStoredHash(formats + "/version2", replayVersion2, 0x8d5105a3d1eb06b1);
  const bool third = givesStoredHash(formats + "/version3", replayVersion3, 0xf8672c4b28dc38e3);
  return first && second && third ? 0 : 1;
}

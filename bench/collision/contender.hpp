// What the benchmark asks of warren and of each peer.
#pragma once

#include <array>
#include <cstdint>
#include <ctime>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "warren/geometry/vector.hpp"

namespace warren::bench {

enum class Query { Ray, LineOfSight, Sphere, Capsule, Box };

// The swept shapes are those of a person, in metres. The capsule is upright.
inline constexpr float kSphereRadius = 0.4F;
inline constexpr float kCapsuleRadius = 0.3F;
inline constexpr float kCapsuleHalfSegment = 0.6F;
inline constexpr Vec3 kBoxHalf{0.3F, 0.9F, 0.3F};

/// An answer is the t of the first hit, or this. A blocked line of sight is 0.
inline constexpr float kMiss = 2;

struct Segment {
  Vec3 from, to;
};

/// The triangles that collide, with equal vertices shared.
struct Soup {
  std::vector<Vec3> vertices;
  std::vector<std::array<uint32_t, 3>> triangles;
};

class Contender {
 public:
  virtual ~Contender() = default;

  /// Asks one query at a time, against both sides of the triangles. False if it has no such query.
  virtual bool answer(Query query, std::span<const Segment> segments,
                      std::span<float> answers) const = 0;

  std::string_view name;
  /// All that it needs to answer, corners included.
  size_t bytes = 0;
  /// From its stored form in memory to its first query, or a build if it has no stored form.
  double loadSeconds = 0;

 protected:
  template <class Ask>
  static bool answerEach(std::span<const Segment> segments, std::span<float> answers, Ask ask) {
    for (size_t i = 0; i < segments.size(); ++i) answers[i] = ask(segments[i]);
    return true;
  }
};

/// The bytes and the soup must outlive what is made of them. `kernels` names an instruction set, or
/// is empty for the processor's best.
std::unique_ptr<Contender> makeWarren(std::span<const std::byte> level, std::string_view kernels);
std::unique_ptr<Contender> makeEmbree(const Soup& soup, std::string_view kernels);
std::unique_ptr<Contender> makeBullet(const Soup& soup);
std::unique_ptr<Contender> makeJolt(const Soup& soup);

/// The processor time that `work()` takes, in seconds. Other programs do not add to it.
template <class Work>
double secondsFor(Work work) {
  const std::clock_t start = std::clock();
  work();
  return double(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace warren::bench

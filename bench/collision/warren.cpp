#include "bench/collision/contender.hpp"
#include "runtime/level/level_data.hpp"
#include "warren/collision.hpp"

namespace warren::bench {
namespace {

class Warren final : public Contender {
 public:
  explicit Warren(std::span<const std::byte> file) : level_(*Level::view(file)) {
    name = "warren";
    bytes = dataOf(level_).bvhNodes.size_bytes() + dataOf(level_).packetWords.size_bytes();
    loadSeconds = secondsFor([&] { level_ = *Level::view(file); });
  }

  bool answer(Query query, std::span<const Segment> segments,
              std::span<float> answers) const override {
    auto timeOf = [](const auto& hit) { return hit ? hit->t : kMiss; };
    auto sweepEach = [&](const Shape& shape) {
      return answerEach(segments, answers, [&](const Segment& s) {
        return timeOf(sweep(level_, shape, s.from, s.to));
      });
    };
    switch (query) {
      case Query::Ray:
        return answerEach(segments, answers,
                          [&](const Segment& s) { return timeOf(castRay(level_, s.from, s.to)); });
      case Query::LineOfSight:
        return answerEach(segments, answers, [&](const Segment& s) {
          return isBlocked(level_, s.from, s.to) ? 0 : kMiss;
        });
      case Query::Sphere:
        return sweepEach(Shape::sphere(kSphereRadius));
      case Query::Capsule:
        return sweepEach(Shape::capsule(kCapsuleRadius, {0, kCapsuleHalfSegment, 0}));
      case Query::Box:
        return sweepEach(Shape::box(kBoxHalf));
    }
    return false;
  }

 private:
  Level level_;
};

}  // namespace

std::unique_ptr<Contender> makeWarren(std::span<const std::byte> level) {
  return std::make_unique<Warren>(level);
}

}  // namespace warren::bench

#include <stdexcept>

#include "bench/collision/contender.hpp"
#include "runtime/level/level_data.hpp"

namespace warren::bench {
namespace {

class Warren final : public Contender {
 public:
  Warren(std::span<const std::byte> file, std::string_view kernels)
      : storage_(file.size() / sizeof(CacheLine) + 1), level_(*Level::view(copyIn(file))) {
    name = "warren";
    bytes = dataOf(level_).bvhNodes.size_bytes() + dataOf(level_).packetWords.size_bytes();
    const auto stored = copyIn(file);
    loadSeconds = secondsFor([&] { level_ = *Level::view(stored); });
    if (kernels.empty()) return;
    const auto usable = usableKernels();
    const auto named = std::ranges::find(usable, kernels, &Kernels::name);
    if (named == usable.end()) throw std::runtime_error("this processor lacks those instructions");
    dataOf(level_).kernels = *named;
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
  struct alignas(64) CacheLine {
    std::array<std::byte, 64> bytes;
  };

  /// Copies a file to a cache line, where Level::open() would put it.
  std::span<const std::byte> copyIn(std::span<const std::byte> file) {
    const auto stored = as_writable_bytes(std::span(storage_)).first(file.size());
    std::ranges::copy(file, stored.begin());
    return stored;
  }

  std::vector<CacheLine> storage_;
  Level level_;
};

}  // namespace

std::unique_ptr<Contender> makeWarren(std::span<const std::byte> level, std::string_view kernels) {
  return std::make_unique<Warren>(level, kernels);
}

}  // namespace warren::bench

#pragma once

#include <atomic>
#include <bit>
#include <chrono>
#include <mutex>

#include "compiler/support/parallel.hpp"
#include "warren/compiler/compile.hpp"

namespace warren {

/// This is thrown out of a stage when the callback asks to stop.
struct Cancelled {};

/// Tells the caller how far each stage has come, and times the stages.
class Progress {
 public:
  /// The callback may be empty, and must outlive this object.
  explicit Progress(const ProgressCallback& callback) : callback_(callback) {}

  /// Runs and times `stage()`, and returns its result. The times of a stage that runs again add up.
  template <class Stage>
  auto run(const char* name, const Stage& stage) {
    const auto start = std::chrono::steady_clock::now();
    begin(name);
    auto result = stage();
    end(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return result;
  }

  /// Adds a share, from 0 to 1, of the running stage's work. Any thread may call it.
  void advance(double share);

  /// Returns the name of the stage that is running, or ran last.
  const char* stage() const { return stage_; }
  const std::vector<StageTime>& times() const { return times_; }

 private:
  static constexpr int kSteps = 200;

  void begin(const char* name);
  void end(double seconds);
  void tell(int step);

  const ProgressCallback& callback_;
  const char* stage_ = "start";
  std::vector<StageTime> times_;
  /// The steps that are done are counted in fixed point, so that threads can add to them unlocked.
  std::atomic<uint64_t> done_ = 0;
  /// Once the callback has asked to stop, every thread stops at its next report.
  std::atomic<bool> isCancelled_ = false;
  std::mutex mutex_;
  int toldStep_ = 0;
};

/// A part of the running stage's work, which a step is given to report on. By default it tells
/// nobody.
class ProgressShare {
 public:
  ProgressShare() = default;
  /// The share is the whole stage.
  ProgressShare(Progress& progress) : progress_(&progress) {}

  /// Returns a fraction of this share, from 0 to 1.
  ProgressShare part(double fraction) const {
    ProgressShare smaller = *this;
    smaller.size_ *= fraction;
    return smaller;
  }

  /// Reports that a fraction of this share is done. Any thread may call it. It throws Cancelled if
  /// the callback asks to stop.
  void advance(double fraction) const {
    if (progress_ != nullptr) progress_->advance(size_ * fraction);
  }

  /// Call it for each index of a loop over `count`. It reports for a few hundred of them.
  void step(size_t index, size_t count) const {
    constexpr size_t kMostReports = 256;
    const size_t stride = std::bit_ceil(count / kMostReports + 1);
    if ((index & (stride - 1)) == 0)
      advance(double(std::min(stride, count - index)) / double(count));
  }

 private:
  Progress* progress_ = nullptr;
  double size_ = 1;
};

/// A parallelFor() that reports as it goes.
template <class Body>
void parallelFor(size_t count, ProgressShare progress, const Body& body) {
  parallelFor(count, [&](uint32_t index) {
    body(index);
    progress.step(index, count);
  });
}

}  // namespace warren

#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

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
  std::mutex mutex_;
  int toldStep_ = 0;
};

}  // namespace warren

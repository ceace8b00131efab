#include "compiler/support/progress.hpp"

namespace warren {

void Progress::begin(const char* name) {
  stage_ = name;
  done_ = 0;
  toldStep_ = -1;
  tell(0);
}

void Progress::end(double seconds) {
  tell(kSteps);
  if (std::ranges::count(times_, stage_, &StageTime::name) == 0) times_.push_back({stage_, 0});
  std::ranges::find(times_, stage_, &StageTime::name)->seconds += seconds;
}

void Progress::advance(double share) {
  if (isCancelled_) throw Cancelled();
  constexpr int kFractionBits = 32;
  const auto amount = uint64_t(std::ldexp(share * kSteps, kFractionBits));
  const uint64_t before = done_.fetch_add(amount, std::memory_order_relaxed);
  const auto step = int((before + amount) >> kFractionBits);
  // The last step is told only when the stage has ended.
  if (step > int(before >> kFractionBits)) tell(std::min(step, kSteps - 1));
}

void Progress::tell(int step) {
  const std::scoped_lock lock(mutex_);
  if (isCancelled_) throw Cancelled();
  if (!callback_ || step <= toldStep_) return;
  toldStep_ = step;
  isCancelled_ = !callback_(stage_, double(step) / kSteps);
  if (isCancelled_) throw Cancelled();
}

}  // namespace warren

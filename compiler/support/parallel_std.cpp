// Threads from the standard library, for a build with no oneTBB and for ThreadSanitizer, which
// cannot see how a prebuilt oneTBB synchronises. A task gets a new thread if the work is using
// fewer than it may, and otherwise runs on the caller's.
#include <atomic>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// The numbers of the threads that one piece of work may use. The thread that began it has 0.
class ThreadNumbers {
 public:
  explicit ThreadNumbers(uint32_t count) : count_(count) {
    for (uint32_t index = 1; index < count; ++index) unused_.push_back(index);
  }

  uint32_t count() const { return count_; }

  std::optional<uint32_t> take() {
    const std::scoped_lock lock(mutex_);
    if (unused_.empty()) return {};
    const uint32_t index = unused_.back();
    unused_.pop_back();
    return index;
  }

  void giveBack(uint32_t index) {
    const std::scoped_lock lock(mutex_);
    unused_.push_back(index);
  }

 private:
  uint32_t count_;
  std::mutex mutex_;
  std::vector<uint32_t> unused_;
};

/// While it lasts, the thread that made it has a number in some work.
struct Membership {
  Membership(ThreadNumbers& work, uint32_t own) : numbers(work), index(own) {}
  Membership(const Membership&) = delete;
  ~Membership() { current = outer; }

  static inline thread_local const Membership* current = nullptr;
  ThreadNumbers& numbers;
  uint32_t index;
  const Membership* outer = std::exchange(current, this);
};

/// Runs a task on that many threads at once, or as often on fewer.
void repeatSideBySide(uint32_t times, Task task) {
  if (times <= 1) return task();
  runSideBySide([&] { repeatSideBySide(times - 1, task); }, task);
}

}  // namespace

void runOnThreads(uint32_t threads, Task work) {
  ThreadNumbers numbers(threads > 0 ? threads : std::max(1U, std::thread::hardware_concurrency()));
  const Membership membership(numbers, 0);
  work();
}

uint32_t threadCount() { return Membership::current ? Membership::current->numbers.count() : 1; }

uint32_t threadIndex() { return Membership::current ? Membership::current->index : 0; }

void runSideBySide(Task first, Task second) {
  const Membership* caller = Membership::current;
  const std::optional<uint32_t> index = caller ? caller->numbers.take() : std::nullopt;
  if (!index) {
    first();
    return second();
  }
  // If `first` throws, the future waits for `second` as it is destroyed.
  std::future<void> other = std::async(std::launch::async, [&] {
    const Membership membership(caller->numbers, *index);
    second();
    caller->numbers.giveBack(*index);
  });
  first();
  other.get();
}

void forEachRun(uint32_t count, Callback<void(uint32_t, uint32_t)> body) {
  // Many short runs for each thread keep them all busy when some indices cost more than others.
  constexpr uint32_t kRunsForThread = 16;
  const uint32_t length = std::max(1U, count / (kRunsForThread * threadCount()));
  std::atomic<uint64_t> next = 0;
  repeatSideBySide(std::min(count, threadCount()), [&] {
    for (uint64_t first = next.fetch_add(length); first < count; first = next.fetch_add(length))
      body(uint32_t(first), uint32_t(std::min<uint64_t>(first + length, count)));
  });
}

}  // namespace warren

// All of the compiler's threading. parallel_tbb.cpp and parallel_std.cpp each implement it.
//
// A result may never depend on which thread did what, or on the order in which tasks ended. An
// exception that a task throws comes out of the call that started the task.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "common/callback.hpp"
#include "compiler/support/joined.hpp"

namespace warren {

using Task = Callback<void()>;

/// Runs `work`, whose calls to this header may then use that many threads, or with 0 every core.
void runOnThreads(uint32_t threads, Task work);

/// How many threads the running work may use.
uint32_t threadCount();

/// The number of the calling thread, which is below threadCount().
uint32_t threadIndex();

void runSideBySide(Task first, Task second);

/// Calls `body(first, end)` for runs of indices that together cover those below `count` once.
void forEachRun(uint32_t count, Callback<void(uint32_t first, uint32_t end)> body);

/// Runs both halves of a recursion, side by side if they are large enough to repay it.
template <class First, class Second>
void fork(bool isLarge, const First& first, const Second& second) {
  if (isLarge) return runSideBySide(first, second);
  first();
  second();
}

template <class Body>
void parallelFor(size_t count, const Body& body) {
  forEachRun(uint32_t(count), [&](uint32_t first, uint32_t end) {
    for (uint32_t index = first; index < end; ++index) body(index);
  });
}

/// Indices that each take little work are dealt out in blocks of this many.
inline constexpr uint32_t kBlockSize = 8192;

/// Calls `body(first, end)` for each block of the indices below `count`. The blocks are the same on
/// any count of threads, and a single one costs no task.
template <class Body>
void forEachBlock(size_t count, const Body& body) {
  if (count == 0) return;
  if (count <= kBlockSize) return body(0U, uint32_t(count));
  parallelFor((count + kBlockSize - 1) / kBlockSize, [&](uint32_t block) {
    const uint32_t first = block * kBlockSize;
    body(first, uint32_t(std::min(count, size_t{first} + kBlockSize)));
  });
}

/// Returns `make(first, end)` for each of those blocks, in order.
template <class Make>
auto mapBlocks(size_t count, const Make& make) {
  std::vector<decltype(make(0U, 0U))> results((count + kBlockSize - 1) / kBlockSize);
  forEachBlock(
      count, [&](uint32_t first, uint32_t end) { results[first / kBlockSize] = make(first, end); });
  return results;
}

/// Returns all that `append(index, items)` appends for the indices below `count`, in their order.
template <class Item, class Append>
std::vector<Item> parallelCollect(size_t count, const Append& append) {
  return joined(mapBlocks(count, [&](uint32_t first, uint32_t end) {
    std::vector<Item> items;
    for (uint32_t index = first; index < end; ++index) append(index, items);
    return items;
  }));
}

/// Splits the items at their median until each of `threads` has a part to sort.
template <class Iterator, class Before>
void sortOnThreads(Iterator first, Iterator end, const Before& before, uint32_t threads) {
  constexpr ptrdiff_t kLeastToSplit = 2048;
  if (threads < 2 || end - first < kLeastToSplit) return std::sort(first, end, before);
  const Iterator middle = first + (end - first) / 2;
  std::nth_element(first, middle, end, before);
  runSideBySide([&] { sortOnThreads(first, middle, before, threads / 2); },
                [&] { sortOnThreads(middle, end, before, threads - threads / 2); });
}

/// No two items may be equal in the order, or the result would depend on the count of threads.
template <class Items, class Before = std::less<>>
void parallelSort(Items& items, const Before& before = {}) {
  sortOnThreads(items.begin(), items.end(), before, threadCount());
}

/// Scratch memory of which each thread has its own, made when that thread first asks for it.
template <class Scratch>
class PerThread {
 public:
  explicit PerThread(std::function<Scratch()> make) : make_(std::move(make)) {}

  Scratch& local() {
    std::unique_ptr<Scratch>& own = scratches_[threadIndex()];
    if (!own) own.reset(new Scratch(make_()));
    return *own;
  }

 private:
  std::function<Scratch()> make_;
  std::vector<std::unique_ptr<Scratch>> scratches_{threadCount()};
};

}  // namespace warren

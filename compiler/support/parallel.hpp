// All of the compiler's parallelism.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/parallel_sort.h>

#include <functional>

// ThreadSanitizer cannot see how a prebuilt oneTBB synchronises, so it is given plain threads.
#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define WARREN_PLAIN_THREADS
#include <future>
#endif
#endif

namespace warren {

/// Runs both halves of a recursion, side by side if they are large enough to repay it.
template <class First, class Second>
void fork(bool isLarge, const First& first, const Second& second) {
  if (!isLarge) {
    first();
    return second();
  }
#ifdef WARREN_PLAIN_THREADS
  auto other = std::async(std::launch::async, std::cref(second));
  first();
  other.get();
#else
  tbb::parallel_invoke(first, second);
#endif
}

template <class Body>
void parallelFor(size_t count, const Body& body) {
#ifdef WARREN_PLAIN_THREADS
  auto everyOther = [&](uint32_t first) {
    for (uint32_t index = first; index < count; index += 2) body(index);
  };
  fork(
      true, [&] { everyOther(0); }, [&] { everyOther(1); });
#else
  tbb::parallel_for(uint32_t{0}, uint32_t(count), body);
#endif
}

/// No two items may be equal in the order, or the result would depend on the threads.
template <class Items, class Before = std::less<>>
void parallelSort(Items& items, const Before& before = {}) {
#ifdef WARREN_PLAIN_THREADS
  std::sort(items.begin(), items.end(), before);
#else
  tbb::parallel_sort(items.begin(), items.end(), before);
#endif
}

}  // namespace warren

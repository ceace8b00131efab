#pragma once

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/parallel_sort.h>

namespace warren {

/// Runs both halves of a recursion, side by side if they are large enough to repay it.
template <class First, class Second>
void fork(bool isLarge, const First& first, const Second& second) {
  if (isLarge) return tbb::parallel_invoke(first, second);
  first();
  second();
}

template <class Body>
void parallelFor(size_t count, const Body& body) {
  tbb::parallel_for(uint32_t{0}, uint32_t(count), body);
}

}  // namespace warren

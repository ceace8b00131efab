// Timing the contenders against each other.
#pragma once

#include <chrono>

#include "bench/collision/workload.hpp"

namespace warren::bench {

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

template <class Work>
double secondsOf(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Standing {
  const Contender* contender;
  double agreement;  ///< The share of its answers that are within 1 cm of the first contender's.
  double perSecond;  ///< In its median round.
  double ratio;      ///< The first contender's speed over its own: the median over the rounds.
};

/// In each round, each contender that has the query answers the whole workload. The standings are
/// in the contenders' order.
std::vector<Standing> race(std::span<const std::unique_ptr<Contender>> contenders,
                           const Workload& workload, int rounds);

}  // namespace warren::bench

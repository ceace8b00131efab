// Dividing the shell into charts that are nearly flat.
#pragma once

#include "compiler/stages/antiportals/shell.hpp"

namespace warren {

/// Triangles of a shell that touch, and that face about the way of the first.
using Chart = std::vector<uint32_t>;

/// Grows charts. It holds scratch memory, so keep one for each thread.
class ChartGrower {
 public:
  /// Bumps that are up to `relief` metres high do not end a chart.
  ChartGrower(const Shell& shell, double relief);

  /// Returns those charts of the whole shell that have at least this many square metres. No two
  /// share a triangle.
  std::vector<Chart> divide(double leastArea);

  /// Returns a chart with a rim of its neighbours. Two outlines that only meet would leave a line
  /// of pixels that neither covers.
  Chart withRim(const Chart& chart);

 private:
  class Growth;

  template <class Visitor>
  void forEachFreeNeighbour(uint32_t triangle, const Visitor& visit) const;

  const Shell& shell_;
  double relief_;
  std::vector<bool> isTaken_;  ///< This marks the triangles in charts, during a call.
};

}  // namespace warren

// Dividing the shell into patches that are nearly flat.
#pragma once

#include "compiler/stages/occluders/shell.hpp"

namespace warren {

/// Triangles of a shell that touch, and that face about the way of the first.
using ShellPatch = std::vector<uint32_t>;

/// Grows patches. It holds scratch memory, so keep one for each thread.
class PatchGrower {
 public:
  /// Bumps that are up to `relief` metres high do not end a patch.
  PatchGrower(const Shell& shell, double relief);

  /// Returns those patches of the whole shell that have at least this many square metres. No two
  /// share a triangle.
  std::vector<ShellPatch> divide(double leastArea);

  /// Returns a patch with a rim of its neighbours. Two outlines that only meet would leave a line
  /// of pixels that neither covers.
  ShellPatch withRim(const ShellPatch& patch);

 private:
  class Growth;

  template <class Visitor>
  void forEachFreeNeighbour(uint32_t triangle, const Visitor& visit) const;

  const Shell& shell_;
  double relief_;
  std::vector<bool> isTaken_;  ///< This marks the triangles in patches, during a call.
};

}  // namespace warren

// Threads from oneTBB, whose idle workers steal tasks from the busy ones.
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "compiler/support/parallel.hpp"

namespace warren {

void runOnThreads(uint32_t threads, Task work) {
  // More threads than the process may run would only draw a complaint from oneTBB.
  const size_t allowed =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  tbb::task_arena(int(threads == 0 ? allowed : std::min<size_t>(threads, allowed))).execute(work);
}

uint32_t threadCount() { return uint32_t(tbb::this_task_arena::max_concurrency()); }

uint32_t threadIndex() {
  // A thread that has started no task yet has no number.
  return uint32_t(std::max(0, tbb::this_task_arena::current_thread_index()));
}

// These two isolate their tasks. Otherwise an exception on another thread would cancel them, and
// the call would return as if they had run.

void runSideBySide(Task first, Task second) {
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_invoke(first, second, context);
}

void forEachRun(uint32_t count, Callback<void(uint32_t, uint32_t)> body) {
  using Run = tbb::blocked_range<uint32_t>;
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(
      Run(0, count), [&](const Run& run) { body(run.begin(), run.end()); }, context);
}

}  // namespace warren

// Emscripten's own sleep spins, which would keep a core busy for as long as --watch waits.
#include <ctime>

extern "C" void sleepFor(double milliseconds);

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): each C library has its own.
extern "C" int nanosleep(const timespec* duration, timespec* /*remaining*/) {
  sleepFor(1e3 * double(duration->tv_sec) + 1e-6 * double(duration->tv_nsec));
  return 0;
}

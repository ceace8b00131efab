// A program's worth of calls, written in C.
#ifndef WARREN_TESTS_CALLER_H
#define WARREN_TESTS_CALLER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Uses the level of c_test.cpp, as a file and as bytes. Returns the line of the first check that
/// fails, or 0.
int callFromC(const char* path, const void* bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif

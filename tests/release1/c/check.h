// The check, and the parts that main() runs.
#ifndef WARREN_RELEASE1_CHECK_H
#define WARREN_RELEASE1_CHECK_H

#include <stdbool.h>

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)

/// A check that fails is printed, and makes the exit status nonzero. Returns `holds`.
bool check(bool holds, const char* condition, const char* file, int line);

void checkLayout(void);
/// `path` is that of the stored level of format version 1.
void checkCalls(const char* path);

#endif

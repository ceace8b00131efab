// Compiling this is the test: a game may include windows.h first, with min, max, near and far.
#ifdef _WIN32
// GCC's library, unlike Microsoft's, cannot follow those macros.
#include <bits/stdc++.h>
#include <windows.h>

// MinGW leaves these two out of C++.
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

#include "warren/warren.h"
#include "warren/warren.hpp"
#endif

// WARREN_API marks the functions that a shared library exports. Its users need define nothing.
#ifndef WARREN_API_H
#define WARREN_API_H

#if !defined(WARREN_BUILDING_SHARED_LIBRARY)
#define WARREN_API
#elif defined(_WIN32)
#define WARREN_API __declspec(dllexport)
#else
#define WARREN_API __attribute__((visibility("default")))
#endif

#endif

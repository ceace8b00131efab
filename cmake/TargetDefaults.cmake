# The language level, warnings and private include root that every target of this project shares.
function(warren_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE "${warren_SOURCE_DIR}")
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
  else()
    # Fused multiply-add would break watertight rays, and equal results across processors.
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow)
  endif()
endfunction()

# Parses the headers once for the whole target, where WARREN_PRECOMPILE_HEADERS asks for it.
function(warren_precompile target)
  if(WARREN_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} PRIVATE <algorithm> <cmath> <filesystem> <functional> <map>
                              <optional> <random> <span> <string> <vector> ${ARGN})
  endif()
endfunction()

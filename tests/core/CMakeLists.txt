# An editor that calls compile(), with no importers and no oneTBB: a project of its own, which
# scripts/core-library builds with Clang and libc++.
cmake_minimum_required(VERSION 3.21)
project(warren-editor LANGUAGES CXX)

set(WARREN_BUILD_COMPILER ON)
set(WARREN_BUILD_TOOL OFF)
set(WARREN_WITH_TBB OFF)
foreach(unwanted assimp draco meshoptimizer TBB)
  set(CMAKE_DISABLE_FIND_PACKAGE_${unwanted} ON)
endforeach()
add_subdirectory(../.. warren)

# Most of a file's time would go into these, and each file must still include the project's own.
foreach(target warren_runtime warren_compiler_core)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <functional> <memory>
                            <optional> <ranges> <span> <string> <vector>)
endforeach()
set_source_files_properties(../../runtime/sound/survey.cpp TARGET_DIRECTORY warren_runtime
                            PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

add_executable(editor editor.cpp ../support/scenes.cpp)
warren_target_defaults(editor)
target_link_libraries(editor PRIVATE warren::compiler_core)

enable_testing()
add_test(NAME editor COMMAND editor)

# The runtime's tests for Windows: a project of its own, which scripts/windows cross-compiles.
cmake_minimum_required(VERSION 3.21)
project(warren-windows LANGUAGES C CXX)

# These libraries are headers alone, so Linux's copies serve. They are linked into a folder of their
# own, since the Linux headers beside them would hide MinGW's.
set(headers "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${headers}")
foreach(library boost catch2 fmt)
  file(CREATE_LINK "/usr/include/${library}" "${headers}/${library}" SYMBOLIC)
endforeach()
include_directories(SYSTEM "${headers}")
add_library(Boost::headers INTERFACE IMPORTED)
add_library(fmt::fmt-header-only INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)

set(WARREN_BUILD_COMPILER ON)
set(WARREN_BUILD_TOOL OFF)
set(WARREN_WITH_TBB OFF)
add_subdirectory(../.. warren)
target_compile_options(warren_compiler_core PRIVATE -O1)
enable_testing()
# The folders that are shared with the native build name their files from there.
set(PROJECT_SOURCE_DIR "${warren_SOURCE_DIR}")
# Building the tests takes longer than running them.
add_compile_options(-O0)

add_executable(warren-tests
  ../formats/loader_test.cpp
  ../support/catch2_main.cpp
  ../support/every_query.cpp
  ../support/scenes.cpp
  ../support/sight.cpp
  after_windows_h.cpp
  files_test.cpp)
warren_target_defaults(warren-tests)
set_source_files_properties(../support/catch2_main.cpp after_windows_h.cpp files_test.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(warren-tests PRIVATE -Wa,-mbig-obj)
target_link_libraries(warren-tests PRIVATE warren::compiler_core)
target_compile_definitions(warren-tests PRIVATE "WARREN_SOURCE_DIR=\"${warren_SOURCE_DIR}\"")
add_test(NAME unit COMMAND warren-tests "~[mover]")
add_test(NAME unit-mover COMMAND warren-tests "[mover]")

add_subdirectory(../determinism determinism)
add_subdirectory(../runtime runtime)

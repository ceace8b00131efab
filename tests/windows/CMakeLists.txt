# The tool and the runtime's tests for Windows: a project of its own, which scripts/windows cross-compiles.
cmake_minimum_required(VERSION 3.21)
project(warren-windows LANGUAGES C CXX)

set(WARREN_BUILD_COMPILER ON)
add_subdirectory(../.. warren)
# Catch2 too is headers alone.
set(headers "${warren_BINARY_DIR}/header-libraries")
file(CREATE_LINK /usr/include/catch2 "${headers}/catch2" SYMBOLIC)
include_directories(SYSTEM "${headers}")
add_compile_definitions(FMT_HEADER_ONLY)

# To optimise further would take longer than the tests do.
foreach(target warren_compiler_core warren_compiler warren_commands warren)
  target_compile_options(${target} PRIVATE -O1)
endforeach()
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
# That one test is slow, and only the sanitizers judge it.
add_test(NAME unit COMMAND warren-tests "~[mover]~with any word replaced*")
add_test(NAME unit-mover COMMAND warren-tests "[mover]")

add_subdirectory(../determinism determinism)
add_subdirectory(../runtime runtime)

# Also a project of its own that needs only the runtime, for scripts/determinism to cross-compile.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET warren::runtime)
  project(warren-replay LANGUAGES CXX)
  add_subdirectory(../.. warren)
  enable_testing()
endif()

add_executable(warren-replay replay.cpp)
warren_target_defaults(warren-replay)
target_link_libraries(warren-replay PRIVATE warren::runtime_static)
add_test(NAME determinism COMMAND warren-replay "${warren_SOURCE_DIR}/tests/formats")

# The runtime's tests for Windows: a project of its own, which scripts/windows cross-compiles. They
# have their levels compiled by a server, which is all that the native build makes here.
cmake_minimum_required(VERSION 3.21)
if(TARGET warren::compiler)
  add_executable(warren-compile-server EXCLUDE_FROM_ALL compile_server.cpp)
  warren_target_defaults(warren-compile-server)
  target_link_libraries(warren-compile-server PRIVATE warren::compiler)
  return()
endif()

project(warren-windows LANGUAGES C CXX)
set(WARREN_COMPILE_SERVER "" CACHE FILEPATH "The native build's warren-compile-server")
add_subdirectory(../.. warren)
enable_testing()
# The folders that are shared with the native build name their files from there.
set(PROJECT_SOURCE_DIR "${warren_SOURCE_DIR}")
# Building the tests takes longer than running them.
add_compile_options(-O0)

# Catch2 2 is one header. It is copied, since the Linux headers beside it would hide MinGW's.
find_file(WARREN_CATCH_HEADER catch2/catch.hpp PATHS /usr/include REQUIRED)
configure_file("${WARREN_CATCH_HEADER}" include/catch2/catch.hpp COPYONLY)

add_executable(warren-tests
  ../../formats/write.cpp
  ../formats/loader_test.cpp
  ../support/every_query.cpp
  ../support/scenes.cpp
  ../support/sight.cpp
  after_windows_h.cpp
  compile_client.cpp
  files_test.cpp
  main.cpp)
warren_target_defaults(warren-tests)
target_precompile_headers(warren-tests PRIVATE ../support/catch.hpp ../support/layouts.hpp)
set_source_files_properties(after_windows_h.cpp main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(warren-tests PRIVATE ../../compiler/include)
target_include_directories(warren-tests SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/include")
target_link_libraries(warren-tests PRIVATE warren::runtime)
target_compile_definitions(warren-tests PRIVATE "WARREN_SOURCE_DIR=\"${warren_SOURCE_DIR}\"")

set(run_tests "${CMAKE_CURRENT_SOURCE_DIR}/with-server" "${WARREN_COMPILE_SERVER}"
              ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:warren-tests>)
add_test(NAME unit COMMAND ${run_tests} "~[mover]")
add_test(NAME unit-mover COMMAND ${run_tests} "[mover]")

add_subdirectory(../determinism determinism)
add_subdirectory(../runtime runtime)

add_executable(warren-release1-c ../release1/c/calls.c ../release1/c/layout.c ../release1/c/main.c)
warren_target_defaults(warren-release1-c)
target_link_libraries(warren-release1-c PRIVATE warren::runtime)
add_test(NAME release1-c
         COMMAND warren-release1-c "${warren_SOURCE_DIR}/tests/formats/version1/level.wrn")

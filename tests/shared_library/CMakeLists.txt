# The users of an installed shared runtime: a project of its own, for scripts/shared-library.
cmake_minimum_required(VERSION 3.21)
project(warren-shared-library-tests LANGUAGES C CXX)
enable_testing()

find_package(warren 1.0 REQUIRED)
find_package(Python3 REQUIRED)
set(WARREN_TARGET_PYTHON "${Python3_EXECUTABLE}" CACHE FILEPATH
    "A Python for the system that the library is built for")

set(level "${PROJECT_SOURCE_DIR}/../formats/version2/level.wrn")
set(library $<TARGET_FILE:warren::runtime>)

add_executable(c-calls ../runtime/c/calls.c)
target_link_libraries(c-calls PRIVATE warren::runtime)
add_test(NAME c-calls COMMAND c-calls "${level}")

add_executable(game game.cpp ../support/every_query.cpp)
target_include_directories(game PRIVATE ../..)
target_link_libraries(game PRIVATE warren::runtime)
add_test(NAME game COMMAND game "${level}")

# Where Windows looks for the DLL.
set_tests_properties(c-calls game PROPERTIES
  ENVIRONMENT "WINEPATH=$<TARGET_FILE_DIR:warren::runtime>")

add_test(NAME exports
         COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/exports_test.py" "${library}"
                 $<TARGET_PROPERTY:warren::runtime,INTERFACE_INCLUDE_DIRECTORIES>
                 "${CMAKE_OBJDUMP}")

if(EXISTS "${WARREN_TARGET_PYTHON}")
  add_test(NAME ctypes
           COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${WARREN_TARGET_PYTHON}" -B
                   "${PROJECT_SOURCE_DIR}/ctypes_test.py" "${library}" "${level}")
else()
  message(WARNING "There is no ${WARREN_TARGET_PYTHON}, so the test of ctypes is left out.")
endif()

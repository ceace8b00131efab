# What a user of release 1 may have written: a program in C++, one in C, and a script round the
# tool. These files are never edited. Every later release promises to keep such programs working, so
# a failure here is a broken promise, to be mended in the product. They hold only what the headers
# and the manual state, and share nothing with the other tests. What is new is tested elsewhere.
add_executable(warren-release1-cpp
  cpp/character.cpp
  cpp/collision.cpp
  cpp/compile.cpp
  cpp/geometry.cpp
  cpp/import.cpp
  cpp/level.cpp
  cpp/main.cpp
  cpp/scenes.cpp
  cpp/visibility.cpp)
warren_target_defaults(warren-release1-cpp)
target_link_libraries(warren-release1-cpp PRIVATE warren::compiler warren::runtime)
add_test(NAME release1-cpp COMMAND warren-release1-cpp)

add_executable(warren-release1-c c/calls.c c/layout.c c/main.c)
warren_target_defaults(warren-release1-c)
set_target_properties(warren-release1-c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(warren-release1-c PRIVATE warren::runtime)
add_test(NAME release1-c
         COMMAND warren-release1-c "${PROJECT_SOURCE_DIR}/tests/formats/version1/level.wrn")

add_test(NAME release1-commands
         COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/commands/commands_test.py")
set_tests_properties(release1-commands PROPERTIES ENVIRONMENT "WARREN=$<TARGET_FILE:warren>")

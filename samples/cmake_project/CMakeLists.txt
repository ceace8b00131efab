# A game that compiles its level as a build step. Copy this folder to start one.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

set(WARREN_REPOSITORY "" CACHE STRING "A git URL to fetch warren from, if it is not installed")
set(WARREN_REVISION main CACHE STRING "The commit or tag to fetch")
if(WARREN_REPOSITORY)
  # This builds the runtime alone. warren_add_level() then looks for the tool on the PATH.
  include(FetchContent)
  FetchContent_Declare(warren GIT_REPOSITORY "${WARREN_REPOSITORY}" GIT_TAG "${WARREN_REVISION}")
  FetchContent_MakeAvailable(warren)
else()
  find_package(warren 1.0 REQUIRED)
endif()

warren_add_level(room MESHES room.obj CONFIG room.json OPTIONS --require-sealed)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE warren::runtime)
add_dependencies(game room)

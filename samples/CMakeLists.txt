warren_add_level(sample-level MESHES level/sample.glb OUTPUT sample.wrn
                 OPTIONS --require-sealed --warnings-as-errors)
warren_add_level(sample-map MESHES ../trenchbroom/sample/maps/cistern.map OUTPUT cistern.wrn
                 OPTIONS --mesh "${CMAKE_CURRENT_BINARY_DIR}/cistern.glb"
                         --require-sealed --warnings-as-errors)

add_executable(warren-first-program first_program/main.cpp)
warren_target_defaults(warren-first-program)
target_link_libraries(warren-first-program PRIVATE warren::runtime)

option(WARREN_BUILD_VIEWER "Build the walk-through, if its libraries are found" ON)
if(WARREN_BUILD_VIEWER)
  add_subdirectory(viewer)
endif()

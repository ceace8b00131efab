target_sources(warren-tests PRIVATE
  c/c_test.cpp
  character/carrying_test.cpp
  character/freeing_test.cpp
  character/jumps_test.cpp
  character/mover_test.cpp
  character/pushing_test.cpp
  character/steps_test.cpp
  collision/rays_test.cpp
  collision/slivers_test.cpp
  collision/shapes_test.cpp
  geometry/geometry_test.cpp
  level/level_test.cpp
  level/misuse_test.cpp
  sound/sound_test.cpp
  visibility/cameras_test.cpp
  visibility/contents_test.cpp
  visibility/lights_test.cpp
  visibility/visible_set_test.cpp
  volumes/volumes_test.cpp
  "${PROJECT_SOURCE_DIR}/runtime/plain/plain_culling.cpp")

add_executable(warren-no-allocation no_allocation.cpp ../support/every_query.cpp)
warren_target_defaults(warren-no-allocation)
target_link_libraries(warren-no-allocation PRIVATE warren::runtime)
add_test(NAME no-allocation
         COMMAND warren-no-allocation "${PROJECT_SOURCE_DIR}/tests/formats/version1/level.wrn")

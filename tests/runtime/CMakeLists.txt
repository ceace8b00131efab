target_sources(warren-tests PRIVATE
  character/bodies_test.cpp
  character/carrying_test.cpp
  character/freeing_test.cpp
  character/jumps_test.cpp
  character/mover_test.cpp
  character/parts_test.cpp
  character/pushing_test.cpp
  character/steps_test.cpp
  collision/looks_test.cpp
  collision/rays_test.cpp
  collision/slivers_test.cpp
  collision/shapes_test.cpp
  geometry/geometry_test.cpp
  level/level_test.cpp
  level/lookups_test.cpp
  level/misuse_test.cpp
  parts/moved_parts_test.cpp
  parts/part_state_test.cpp
  sound/sound_test.cpp
  sound/survey_test.cpp
  visibility/all_round_test.cpp
  visibility/antiportals_test.cpp
  visibility/cameras_test.cpp
  visibility/contents_test.cpp
  visibility/depth_buffer_test.cpp
  visibility/lights_test.cpp
  visibility/visible_set_test.cpp
  volumes/volumes_test.cpp
  "${PROJECT_SOURCE_DIR}/runtime/plain/plain_culling.cpp"
  "${PROJECT_SOURCE_DIR}/runtime/plain/plain_occlusion.cpp")

add_executable(warren-no-allocation no_allocation.cpp ../support/every_query.cpp)
warren_target_defaults(warren-no-allocation)
target_link_libraries(warren-no-allocation PRIVATE warren::runtime)
foreach(version 1 2 3)
  add_test(NAME no-allocation-${version}
           COMMAND warren-no-allocation "${PROJECT_SOURCE_DIR}/tests/formats/version${version}/level.wrn")
endforeach()

if(WARREN_BUILD_SAMPLES)
  set(level_with_parts "${PROJECT_BINARY_DIR}/samples/sample.wrn")
  add_test(NAME no-allocation-parts COMMAND warren-no-allocation "${level_with_parts}")

  add_executable(warren-c-parts c/parts.c)
  warren_target_defaults(warren-c-parts)
  set_target_properties(warren-c-parts PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(warren-c-parts PRIVATE warren::runtime)
  add_test(NAME c-parts COMMAND warren-c-parts "${level_with_parts}")
endif()

add_executable(warren-c-calls c/calls.c)
warren_target_defaults(warren-c-calls)
set_target_properties(warren-c-calls PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(warren-c-calls PRIVATE warren::runtime)
add_test(NAME c-calls COMMAND warren-c-calls "${PROJECT_SOURCE_DIR}/tests/formats/version2/level.wrn")

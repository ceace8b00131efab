target_sources(warren-tests PRIVATE
  damage_test.cpp
  fbx_test.cpp
  formats_test.cpp
  gltf_compression_test.cpp
  gltf_geometry_test.cpp
  gltf_scene_test.cpp
  gltf_shapes_test.cpp
  growth_test.cpp
  losses_test.cpp
  map_entities_test.cpp
  map_games_test.cpp
  map_shapes_test.cpp
  map_syntax_test.cpp
  map_union_test.cpp
  obj_test.cpp
  objects_test.cpp
  surfaces_test.cpp)

# For their encoders.
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
target_link_libraries(warren-tests PRIVATE draco::draco meshoptimizer::meshoptimizer)

add_subdirectory(c)
target_sources(warren-tests PRIVATE
  character/mover_test.cpp
  collision/rays_test.cpp
  collision/shapes_test.cpp
  geometry/geometry_test.cpp
  level/level_test.cpp
  visibility/visible_set_test.cpp)

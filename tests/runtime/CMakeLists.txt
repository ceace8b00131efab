add_subdirectory(c)
target_sources(warren-tests PRIVATE geometry/geometry_test.cpp level/level_test.cpp
  visibility/visible_set_test.cpp)

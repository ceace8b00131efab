target_sources(warren-tests PRIVATE
  damage_test.cpp formats_test.cpp obj_test.cpp surfaces_test.cpp)

target_sources(warren-tests PRIVATE
  compile_test.cpp doors_test.cpp leaks_test.cpp sight_test.cpp space_test.cpp)

target_sources(warren-tests PRIVATE loader_test.cpp stored_levels_test.cpp)

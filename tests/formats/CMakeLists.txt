target_sources(warren-tests PRIVATE loader_test.cpp version1_test.cpp)

target_sources(warren-tests PRIVATE config_test.cpp)

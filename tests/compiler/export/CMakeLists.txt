target_sources(warren-tests PRIVATE overlay_test.cpp plan_test.cpp)

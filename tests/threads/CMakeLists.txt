add_executable(warren-thread-tests threads_test.cpp)
warren_target_defaults(warren-thread-tests)
target_link_libraries(warren-thread-tests PRIVATE warren_test_support TBB::tbb)
add_test(NAME threads COMMAND warren-thread-tests)

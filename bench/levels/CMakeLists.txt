add_executable(warren-bench-view view.cpp)
warren_target_defaults(warren-bench-view)
target_link_libraries(warren-bench-view PRIVATE warren::runtime)

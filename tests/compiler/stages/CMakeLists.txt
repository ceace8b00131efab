target_sources(warren-tests PRIVATE
  beam_test.cpp cells_test.cpp compile_test.cpp detail_test.cpp door_fit_test.cpp doors_test.cpp
  generated_levels.cpp invariants_test.cpp leaks_test.cpp level_table_test.cpp
  plain_method_test.cpp portals_test.cpp sides_test.cpp sight_test.cpp tree_test.cpp
  "${PROJECT_SOURCE_DIR}/compiler/plain/plain_method.cpp")

add_executable(warren-out-of-memory out_of_memory.cpp ../../support/scenes.cpp)
warren_target_defaults(warren-out-of-memory)
target_link_libraries(warren-out-of-memory PRIVATE warren::compiler)
add_test(NAME out-of-memory COMMAND warren-out-of-memory)

warren_add_level(sample-level MESHES level/sample.glb OUTPUT sample.wrn
                 OPTIONS --require-sealed --warnings-as-errors)

add_executable(warren-first-program first_program/main.cpp)
warren_target_defaults(warren-first-program)
target_link_libraries(warren-first-program PRIVATE warren::runtime)

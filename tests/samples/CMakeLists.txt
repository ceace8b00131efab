set(sample_mesh "${PROJECT_SOURCE_DIR}/samples/level/sample.glb")
set(sample_level "${PROJECT_BINARY_DIR}/samples/sample.wrn")

target_sources(warren-tests PRIVATE sample_level_test.cpp)
if(TARGET warren_viewer_game)
  target_sources(warren-tests PRIVATE game_test.cpp machinery_test.cpp)
  target_link_libraries(warren-tests PRIVATE warren_viewer_game)
  target_compile_definitions(warren-tests PRIVATE "WARREN_SAMPLE_DIR=\"${PROJECT_BINARY_DIR}/samples\"")
  add_dependencies(warren-tests sample-level sample-map)
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME sample-level-generate
         COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/samples/level/generate.py" sample.glb)
add_test(NAME sample-level-is-current
         COMMAND "${CMAKE_COMMAND}" -E compare_files sample.glb "${sample_mesh}")
set_tests_properties(sample-level-generate PROPERTIES FIXTURES_SETUP generated-sample)
set_tests_properties(sample-level-is-current PROPERTIES FIXTURES_REQUIRED generated-sample)

add_test(NAME first-program COMMAND warren-first-program "${sample_level}")
set_tests_properties(first-program PROPERTIES PASS_REGULAR_EXPRESSION
  "in cell [0-9][0-9]?[0-9]?[0-9]?\nfountain is 10\\.8[0-9]* m ahead\n.* at z = (6|5\\.9).*drew [1-9]")

find_program(WARREN_XVFB_RUN xvfb-run)
if(TARGET warren-viewer AND WARREN_XVFB_RUN)
  add_test(NAME viewer
           COMMAND "${WARREN_XVFB_RUN}" --auto-servernum "--server-args=-screen 0 640x480x24"
                   "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/viewer_test.py"
                   $<TARGET_FILE:warren-viewer> "${sample_level}" $<TARGET_FILE:warren> "${sample_mesh}")
  set_tests_properties(viewer PROPERTIES LABELS viewer ENVIRONMENT SDL_VIDEODRIVER=x11)
endif()

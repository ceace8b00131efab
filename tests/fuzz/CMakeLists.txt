# Each fuzzer is also a test, which replays its corpus and then tries a few seeded mutations.
add_custom_target(fuzzers)

function(warren_add_fuzzer name corpus)
  set(defaults LIBRARY warren_commands RUNS 5000)
  cmake_parse_arguments(arg "" "LIBRARY;RUNS" "" ${defaults} ${ARGN})
  add_executable(fuzz-${name} ${name}_fuzzer.cpp ${arg_UNPARSED_ARGUMENTS})
  warren_target_defaults(fuzz-${name})
  target_compile_definitions(fuzz-${name} PRIVATE "WARREN_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
  target_link_libraries(fuzz-${name} PRIVATE ${arg_LIBRARY} -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${name})

  # libFuzzer writes what it finds into the first folder.
  set(found "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  file(MAKE_DIRECTORY "${found}")
  list(TRANSFORM corpus PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  add_test(NAME fuzz-${name} COMMAND fuzz-${name} -seed=1 -runs=${arg_RUNS} "${found}" ${corpus})
endfunction()

warren_add_fuzzer(compile corpus/compile ../support/every_query.cpp ../support/scenes.cpp
                  LIBRARY warren::compiler_core RUNS 60)
warren_add_fuzzer(game_file corpus/game_file)
warren_add_fuzzer(gltf corpus/gltf)
warren_add_fuzzer(loader "../formats/version1;../formats/version2;../formats/version3"
                  ../support/every_query.cpp)
warren_add_fuzzer(map corpus/map)
warren_add_fuzzer(mesh_text corpus/mesh_text)
warren_add_fuzzer(query corpus/query)
warren_add_fuzzer(settings corpus/settings)

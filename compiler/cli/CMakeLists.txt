# The commands are a library of their own, so that tests and fuzzers can call them.
add_library(warren_commands STATIC
  commands.cpp
  compile_command.cpp
  depfile.cpp
  json_output.cpp
  output_file.cpp
  picture_commands.cpp
  query.cpp
  refusals.cpp
  terminal.cpp
  watch.cpp)
warren_target_defaults(warren_commands)
target_link_libraries(warren_commands PUBLIC warren::compiler fmt::fmt nlohmann_json::nlohmann_json)

add_executable(warren main.cpp standard_streams.cpp)
# It includes windows.h, whose macros must reach no other file.
set_source_files_properties(standard_streams.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(warren::warren ALIAS warren)
warren_target_defaults(warren)
target_compile_definitions(warren PRIVATE "WARREN_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(warren PRIVATE warren_commands CLI11::CLI11)

if(WIN32)
  enable_language(RC)
  target_sources(warren PRIVATE windows/warren.rc)
  # The stack is as large as Linux gives, and MSVC adds no manifest beside ours.
  target_link_options(warren PRIVATE
    "$<IF:$<BOOL:${MSVC}>,/STACK:8388608;/MANIFEST:NO,LINKER:--stack=8388608>")
endif()

# The commands are a library of their own, so that tests and fuzzers can call them.
add_library(warren_commands STATIC
  compile_command.cpp
  depfile.cpp
  json_output.cpp
  level_commands.cpp
  output_file.cpp
  picture_commands.cpp
  query.cpp
  refusals.cpp
  terminal.cpp
  watch.cpp)
warren_target_defaults(warren_commands)
target_link_libraries(warren_commands PUBLIC warren::compiler fmt::fmt nlohmann_json::nlohmann_json)

add_executable(warren main.cpp)
add_executable(warren::warren ALIAS warren)
warren_target_defaults(warren)
target_compile_definitions(warren PRIVATE "WARREN_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(warren PRIVATE warren_commands CLI11::CLI11)

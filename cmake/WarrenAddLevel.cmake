# warren_add_level(<target> MESHES <file>... [OUTPUT <file.wrn>] [CONFIG <file.json>]
#                  [CONTENTS <all|visibility|collision>...] [OPTIONS <flag>...])
#
# Adds a target, built by default, that compiles a level. It runs again only when the tool, the
# settings, a mesh or a file that a mesh refers to has changed. Inputs are relative to the current
# source folder. OUTPUT is relative to the current build folder, and defaults to <target>.wrn.
cmake_policy(VERSION 3.21)

function(warren_add_level target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT;CONFIG" "MESHES;CONTENTS;OPTIONS")
  if(NOT arg_MESHES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: warren_add_level(<target> MESHES <file>... [OUTPUT <file>] "
                        "[CONFIG <file>] [CONTENTS <name>...] [OPTIONS <flag>...])")
  endif()
  if(TARGET warren::warren)
    set(tool warren::warren)
  else()
    find_program(WARREN_EXECUTABLE warren REQUIRED)
    set(tool "${WARREN_EXECUTABLE}")
  endif()

  if(NOT arg_OUTPUT)
    set(arg_OUTPUT "${target}.wrn")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  cmake_path(GET arg_OUTPUT PARENT_PATH folder)
  set(meshes)
  foreach(mesh IN LISTS arg_MESHES)
    cmake_path(ABSOLUTE_PATH mesh NORMALIZE)
    list(APPEND meshes "${mesh}")
  endforeach()
  if(arg_CONFIG)
    cmake_path(ABSOLUTE_PATH arg_CONFIG NORMALIZE)
    list(APPEND arg_OPTIONS --config "${arg_CONFIG}")
  endif()
  if(arg_CONTENTS)
    list(JOIN arg_CONTENTS "," contents)
    list(APPEND arg_OPTIONS --contents "${contents}")
  endif()

  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${target}.d")
  add_custom_command(
    OUTPUT "${arg_OUTPUT}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND ${tool} compile ${meshes} -o "${arg_OUTPUT}" --depfile "${depfile}" ${arg_OPTIONS}
    DEPENDS ${tool} ${meshes} ${arg_CONFIG}
    DEPFILE "${depfile}"
    COMMENT "Compiling level ${target}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${arg_OUTPUT}")
endfunction()

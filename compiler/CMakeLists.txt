if(WARREN_HEADER_LIBRARIES_ONLY)
  include(../cmake/HeaderLibraries.cmake)
endif()
# A project that adds this folder may bring its own copies of these two.
if(NOT TARGET Boost::headers)
  find_package(Boost 1.74 CONFIG REQUIRED)
endif()
if(NOT TARGET fmt::fmt-header-only)
  find_package(fmt CONFIG REQUIRED)
endif()

# The core is compile() alone, for a program that makes its own scenes.
add_library(warren_compiler_core STATIC
  ../formats/write.cpp
  compile.cpp
  support/minimum_cut.cpp
  support/polygon.cpp
  support/progress.cpp)
add_library(warren::compiler_core ALIAS warren_compiler_core)
warren_target_defaults(warren_compiler_core)
set_target_properties(warren_compiler_core PROPERTIES
  EXPORT_NAME compiler_core POSITION_INDEPENDENT_CODE ON)
target_include_directories(warren_compiler_core PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(warren_compiler_core
  PUBLIC warren::runtime_static
  PRIVATE "$<BUILD_INTERFACE:Boost::headers>" "$<BUILD_INTERFACE:fmt::fmt-header-only>")
# Boost 1.74 would use std::unary_function, which libc++ no longer has.
set_source_files_properties(support/minimum_cut.cpp PROPERTIES
  COMPILE_DEFINITIONS BOOST_NO_CXX98_FUNCTION_BASE=)
if(EMSCRIPTEN)
  target_sources(warren_compiler_core PRIVATE support/parallel_none.cpp)
elseif(WARREN_WITH_TBB AND NOT WARREN_HEADER_LIBRARIES_ONLY)
  find_package(TBB CONFIG REQUIRED)
  target_sources(warren_compiler_core PRIVATE support/parallel_tbb.cpp)
  target_link_libraries(warren_compiler_core PRIVATE TBB::tbb)
else()
  find_package(Threads REQUIRED)
  target_sources(warren_compiler_core PRIVATE support/parallel_std.cpp)
  target_link_libraries(warren_compiler_core PRIVATE Threads::Threads)
endif()
add_subdirectory(stages)

if(NOT WARREN_BUILD_TOOL)
  return()
endif()

# The whole compiler adds importScene().
add_library(warren_compiler STATIC support/json_value.cpp support/text.cpp)
add_library(warren::compiler ALIAS warren_compiler)
warren_target_defaults(warren_compiler)
set_target_properties(warren_compiler PROPERTIES EXPORT_NAME compiler POSITION_INDEPENDENT_CODE ON)
target_link_libraries(warren_compiler
  PUBLIC warren::compiler_core
  PRIVATE "$<BUILD_INTERFACE:FastFloat::fast_float>" "$<BUILD_INTERFACE:Boost::headers>"
          "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
if(NOT WARREN_HEADER_LIBRARIES_ONLY)
  foreach(package assimp CLI11 draco FastFloat meshoptimizer nlohmann_json pugixml)
    find_package(${package} CONFIG REQUIRED)
  endforeach()
  find_path(WARREN_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
  find_path(WARREN_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
  target_include_directories(warren_compiler SYSTEM PRIVATE
    "${WARREN_STB_INCLUDE_DIR}" "${WARREN_UTFCPP_INCLUDE_DIR}")
  target_link_libraries(warren_compiler PRIVATE
    assimp::assimp draco::draco fmt::fmt meshoptimizer::meshoptimizer pugixml::pugixml)
endif()

add_subdirectory(import)
add_subdirectory(cli)
add_subdirectory(config)
add_subdirectory(export)

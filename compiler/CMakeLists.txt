find_package(assimp CONFIG REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_path(WARREN_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

add_library(warren_compiler STATIC
  ../formats/write.cpp
  compile.cpp
  support/polygon.cpp
  support/progress.cpp
  support/text.cpp)
add_library(warren::compiler ALIAS warren_compiler)
warren_target_defaults(warren_compiler)
warren_precompile(warren_compiler <fmt/format.h>)
set_target_properties(warren_compiler PROPERTIES EXPORT_NAME compiler POSITION_INDEPENDENT_CODE ON)
target_include_directories(warren_compiler PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_include_directories(warren_compiler SYSTEM PRIVATE "${WARREN_UTFCPP_INCLUDE_DIR}")
target_link_libraries(warren_compiler
  PUBLIC warren::runtime_static
  PRIVATE assimp::assimp draco::draco fmt::fmt meshoptimizer::meshoptimizer TBB::tbb
          "$<BUILD_INTERFACE:Boost::headers>" "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")

add_subdirectory(import)
add_subdirectory(stages)
add_subdirectory(cli)
add_subdirectory(config)
add_subdirectory(export)

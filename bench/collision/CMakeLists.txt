find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(warren-bench
  gameplay.cpp main.cpp parts.cpp race.cpp seams.cpp soak.cpp warren.cpp workload.cpp)
warren_target_defaults(warren-bench)
target_link_libraries(warren-bench PRIVATE
  warren::compiler CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

find_package(embree 3 CONFIG QUIET)
if(NOT embree_FOUND)
  find_package(embree 4 CONFIG QUIET)
endif()
if(embree_FOUND)
  target_sources(warren-bench PRIVATE embree.cpp)
  target_compile_definitions(warren-bench PRIVATE WARREN_WITH_EMBREE)
  target_link_libraries(warren-bench PRIVATE embree)
endif()

find_package(Bullet MODULE QUIET)
if(BULLET_FOUND)
  target_sources(warren-bench PRIVATE bullet.cpp)
  target_compile_definitions(warren-bench PRIVATE WARREN_WITH_BULLET)
  target_include_directories(warren-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(warren-bench PRIVATE ${BULLET_LIBRARIES})
endif()

# Jolt's own CMake target is not used: in conda-forge's package its defines differ from those that
# the library was built with, and Jolt then refuses to start.
set(WARREN_JOLT_ROOT "" CACHE PATH "Where Jolt is installed, if not on CMAKE_PREFIX_PATH")
find_path(WARREN_JOLT_INCLUDE_DIR Jolt/Jolt.h HINTS "${WARREN_JOLT_ROOT}/include")
find_library(WARREN_JOLT_LIBRARY Jolt HINTS "${WARREN_JOLT_ROOT}/lib")
set(WARREN_JOLT_FLAGS
  -DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM
  -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -fno-rtti
  CACHE STRING "The flags that Jolt was built with; by default, those of conda-forge for x86-64")
if(WARREN_JOLT_INCLUDE_DIR AND WARREN_JOLT_LIBRARY)
  target_sources(warren-bench PRIVATE jolt.cpp)
  set_source_files_properties(jolt.cpp PROPERTIES COMPILE_OPTIONS "${WARREN_JOLT_FLAGS}")
  target_compile_definitions(warren-bench PRIVATE WARREN_WITH_JOLT)
  target_include_directories(warren-bench SYSTEM PRIVATE "${WARREN_JOLT_INCLUDE_DIR}")
  target_link_libraries(warren-bench PRIVATE "${WARREN_JOLT_LIBRARY}")
endif()

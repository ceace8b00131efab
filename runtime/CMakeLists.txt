# Each of these compiles the same kernels for its own instruction set, so they cannot share a file.
set(kernels avx2.cpp avx512.cpp neon.cpp portable.cpp wasm.cpp)
list(TRANSFORM kernels PREPEND ../common/bvh/)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A game links one library, so the layers below the runtime are built into it.
add_library(warren_runtime
  ${kernels}
  ../common/bvh/choice.cpp
  ../common/exact_box.cpp
  ../common/exact_capsule.cpp
  ../common/grouping.cpp
  ../formats/checksum.cpp
  ../formats/read.cpp
  ../formats/validate.cpp
  c/character.cpp
  c/collision.cpp
  c/level.cpp
  c/parts.cpp
  c/sound.cpp
  c/visibility.cpp
  c/volumes.cpp
  character/body.cpp
  character/carrying.cpp
  character/constraints.cpp
  character/crowd.cpp
  character/flight.cpp
  character/footing.cpp
  character/freeing.cpp
  character/mover.cpp
  character/steps.cpp
  character/walking.cpp
  collision/overlaps.cpp
  collision/rays.cpp
  collision/sweeps.cpp
  level/cell_point.cpp
  level/connection.cpp
  level/contents.cpp
  level/file_bytes.cpp
  level/locate.cpp
  level/migration.cpp
  level/open.cpp
  level/props.cpp
  parts/broad_phase.cpp
  parts/parts.cpp
  sound/carving.cpp
  sound/chambers.cpp
  sound/districts.cpp
  sound/listener.cpp
  sound/neighbourhoods.cpp
  sound/panels.cpp
  sound/path_end.cpp
  sound/search.cpp
  sound/sound_graph.cpp
  sound/survey.cpp
  sound/walls.cpp
  sound/way.cpp
  sound/waypoints.cpp
  visibility/all_round.cpp
  visibility/box_culler.cpp
  visibility/cell_finder.cpp
  visibility/depth_buffer.cpp
  visibility/draw_lists.cpp
  visibility/entry.cpp
  visibility/frustum.cpp
  visibility/lights.cpp
  visibility/lister.cpp
  visibility/occlusion.cpp
  visibility/part_lister.cpp
  visibility/projection.cpp
  visibility/pvs.cpp
  visibility/screen.cpp
  visibility/traversal.cpp
  visibility/view_volume.cpp
  visibility/visible_set.cpp
  volumes/volume_shape.cpp
  volumes/volumes.cpp)
add_library(warren::runtime ALIAS warren_runtime)
warren_target_defaults(warren_runtime)
set_target_properties(warren_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
# A sweep is faster if the exact tests can be inlined into it, so they share one batch.
set_target_properties(warren_runtime PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(warren_runtime PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
if(MSVC)
  target_compile_options(warren_runtime PRIVATE /GR-)
else()
  # A game's own -ffast-math must not reach this code. Undoing it also undoes the two flags that
  # follow, and SHELL keeps CMake from dropping them as repeats.
  target_compile_options(warren_runtime PRIVATE
    -fno-exceptions -fno-rtti "SHELL:-fno-fast-math -fno-math-errno -ffp-contract=off"
    -fvisibility-inlines-hidden -fno-semantic-interposition -ffunction-sections -fdata-sections)
  # Packing the parts of a Vec3 into vectors reads them back across stores, which stalls.
  target_compile_options(warren_runtime PRIVATE -fno-tree-slp-vectorize)
endif()
if(NOT MSVC AND NOT EMSCRIPTEN)
  # A game's own code releases the shared_ptr that is made here, and its sanitizer checks the type.
  set_source_files_properties(sound/survey.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -frtti)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # On Windows, GCC keeps AVX vectors on a stack that it has not aligned for them (its bug 54412).
  target_compile_options(warren_runtime PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

# The compiler and the tests need private functions, which a shared library does not export. They
# link warren::runtime_static.
if(NOT BUILD_SHARED_LIBS)
  add_library(warren::runtime_static ALIAS warren_runtime)
  return()
endif()

add_library(warren_runtime_static STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:warren_runtime>)
add_library(warren::runtime_static ALIAS warren_runtime_static)
warren_target_defaults(warren_runtime_static)
set_target_properties(warren_runtime_static PROPERTIES EXPORT_NAME runtime_static)
target_include_directories(warren_runtime_static PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

# A minor release may change the private members of a class, so it gets a new soname.
set_target_properties(warren_runtime PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  CXX_VISIBILITY_PRESET hidden
  DEFINE_SYMBOL WARREN_BUILDING_SHARED_LIBRARY)
if(UNIX AND NOT APPLE)
  target_link_options(warren_runtime PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()

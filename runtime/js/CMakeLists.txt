# The runtime as WebAssembly. It is a project of its own, which scripts/web-build gives to Emscripten.
cmake_minimum_required(VERSION 3.21)
project(warren-wasm LANGUAGES CXX)

# WebAssembly has no use for one of the runtime's flags for shared libraries.
add_compile_options(-msimd128 -flto -Wno-unused-command-line-argument)
add_link_options(-Wno-version-check)
add_subdirectory(../.. warren)
set_target_properties(warren_runtime PROPERTIES POSITION_INDEPENDENT_CODE OFF)
# A page waits for every byte, so only the collision kernels trade size for speed.
set_source_files_properties(../../common/bvh/wasm.cpp TARGET_DIRECTORY warren_runtime
                            PROPERTIES COMPILE_OPTIONS -O3)

# The module exports those functions of the C API that the package declares.
set(declarations "${CMAKE_CURRENT_SOURCE_DIR}/src/wasm/exports.ts")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${declarations}")
file(READ "${declarations}" text)
string(REGEX MATCHALL "warren[A-Z][A-Za-z]+" functions "${text}")
list(JOIN functions ",_" exports)

add_executable(warren-wasm $<TARGET_OBJECTS:warren_runtime>)
set_target_properties(warren-wasm PROPERTIES OUTPUT_NAME warren SUFFIX .wasm LINKER_LANGUAGE CXX)
target_link_options(warren-wasm PRIVATE
  --no-entry -fno-exceptions -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc
  -sSTACK_SIZE=256KB "-sEXPORTED_FUNCTIONS=_aligned_alloc,_free,_${exports}")

# The stored replay runs on the same objects.
enable_testing()
add_subdirectory(../../tests/determinism replay EXCLUDE_FROM_ALL)
target_link_options(warren-replay PRIVATE -O1 -sNODERAWFS -sSTACK_SIZE=256KB)

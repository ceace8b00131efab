# The compiler as WebAssembly. It is a project of its own, which scripts/web-build gives to
# Emscripten. It makes the whole tool for node, and the compile command alone for a worker.
cmake_minimum_required(VERSION 3.21)
project(warren-wasm-compiler LANGUAGES C CXX)

# WebAssembly has no use for one of the runtime's flags for shared libraries.
add_compile_options(-msimd128 -flto -fwasm-exceptions -sSUPPORT_LONGJMP=0 -DNDEBUG
                    -Wno-unused-command-line-argument)
set(WARREN_BUILD_COMPILER ON)
set(WARREN_HEADER_LIBRARIES_ONLY ON)
add_subdirectory(../.. warren EXCLUDE_FROM_ALL)
# Nearly all of the time goes into the core, so the rest is made small.
target_compile_options(warren_compiler_core PRIVATE -O2 -fno-unroll-loops)
foreach(target warren_runtime warren_compiler warren_commands warren)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()
set_source_files_properties(../../common/bvh/wasm.cpp TARGET_DIRECTORY warren_runtime
                            PROPERTIES COMPILE_OPTIONS -O3)
set_target_properties(warren_runtime warren_compiler_core warren_compiler PROPERTIES
  POSITION_INDEPENDENT_CODE OFF)

add_executable(warren-worker worker_main.cpp)
warren_target_defaults(warren-worker)
target_compile_options(warren-worker PRIVATE -Oz)
target_link_libraries(warren-worker PRIVATE warren_commands)
# The script for the web asks least of its host, so it also runs in node's workers.
target_link_options(warren-worker PRIVATE -sENVIRONMENT=web)

target_sources(warren PRIVATE node_sleep.cpp)
target_link_options(warren PRIVATE -sENVIRONMENT=node -sNODERAWFS)

foreach(target warren warren-worker)
  set_target_properties(${target} PROPERTIES
    EXCLUDE_FROM_ALL OFF RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" SUFFIX .cjs)
  # Past -O2 the imports would lose the names by which the package supplies them.
  target_link_options(${target} PRIVATE
    -O2 -fwasm-exceptions -sSUPPORT_LONGJMP=0 -Wno-version-check -sMODULARIZE -sINVOKE_RUN=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB
    -sEXPORTED_RUNTIME_METHODS=FS,callMain -sINCOMING_MODULE_JS_API=instantiateWasm,printErr
    "--js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js")
endforeach()

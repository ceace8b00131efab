# The language level, warnings and private include root that every target of this project shares.
function(warren_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE "${warren_SOURCE_DIR}")
  # Most of a file's time goes into its headers, so files are compiled many at a time.
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF UNITY_BUILD ${WARREN_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 16)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8 /bigobj)
  else()
    # Fused multiply-add would break watertight rays, and equal results across processors.
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow)
  endif()
  # GCC takes the files of a unity build for headers, and warns of their unnamed namespaces.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  if(MINGW)
    # For Windows, GCC counts on which registers its own copy of an inline function leaves alone.
    # The linker may take another copy, such as that of a game's debug build.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-ipa-ra>)
  endif()
endfunction()

# find_package(warren) gives warren::runtime, warren_add_level() and, where they were installed, the
# tool warren::warren and the libraries warren::compiler_core and warren::compiler. Those two have
# dependencies, and are left out if any is missing. To insist on one, name it in COMPONENTS.
include("${CMAKE_CURRENT_LIST_DIR}/warrenRuntime.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WarrenAddLevel.cmake")
if(NOT CMAKE_CROSSCOMPILING)
  include("${CMAKE_CURRENT_LIST_DIR}/warrenTool.cmake" OPTIONAL)
endif()

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/warrenCompilerCore.cmake")
  set(warren_with_tbb "@WARREN_WITH_TBB@")
  if(warren_with_tbb)
    find_package(TBB CONFIG QUIET)
  else()
    find_package(Threads QUIET)
  endif()
  if(TBB_FOUND OR (Threads_FOUND AND NOT warren_with_tbb))
    include("${CMAKE_CURRENT_LIST_DIR}/warrenCompilerCore.cmake")
  endif()
endif()

if(TARGET warren::compiler_core AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/warrenCompiler.cmake")
  find_package(assimp CONFIG QUIET)
  find_package(draco CONFIG QUIET)
  find_package(fmt CONFIG QUIET)
  find_package(meshoptimizer CONFIG QUIET)
  find_package(pugixml CONFIG QUIET)
  if(assimp_FOUND AND draco_FOUND AND fmt_FOUND AND meshoptimizer_FOUND AND pugixml_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/warrenCompiler.cmake")
  endif()
endif()

foreach(warren_component IN LISTS warren_FIND_COMPONENTS)
  if(TARGET warren::${warren_component})
    set(warren_${warren_component}_FOUND TRUE)
  elseif(warren_FIND_REQUIRED_${warren_component})
    set(warren_FOUND FALSE)
    set(warren_NOT_FOUND_MESSAGE "warren::${warren_component} is missing. The components are \
runtime; compiler_core, which needs oneTBB; and compiler, which also needs Assimp, Draco, fmt, \
meshoptimizer and pugixml.")
  endif()
endforeach()

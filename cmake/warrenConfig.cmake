# find_package(warren) gives warren::runtime, warren_add_level() and, where they were installed, the
# tool warren::warren and the library warren::compiler. Only the last has dependencies, and it is
# left out if they are missing. To insist on it, ask for COMPONENTS compiler.
include("${CMAKE_CURRENT_LIST_DIR}/warrenRuntime.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WarrenAddLevel.cmake")
if(NOT CMAKE_CROSSCOMPILING)
  include("${CMAKE_CURRENT_LIST_DIR}/warrenTool.cmake" OPTIONAL)
endif()

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/warrenCompiler.cmake")
  find_package(assimp CONFIG QUIET)
  find_package(draco CONFIG QUIET)
  find_package(fmt CONFIG QUIET)
  find_package(meshoptimizer CONFIG QUIET)
  find_package(pugixml CONFIG QUIET)
  find_package(TBB CONFIG QUIET)
  if(assimp_FOUND AND draco_FOUND AND fmt_FOUND AND meshoptimizer_FOUND AND pugixml_FOUND
     AND TBB_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/warrenCompiler.cmake")
  endif()
endif()

foreach(warren_component IN LISTS warren_FIND_COMPONENTS)
  if(TARGET warren::${warren_component})
    set(warren_${warren_component}_FOUND TRUE)
  elseif(warren_FIND_REQUIRED_${warren_component})
    set(warren_FOUND FALSE)
    set(warren_NOT_FOUND_MESSAGE "warren::${warren_component} is missing. The components are \
runtime, and compiler, which needs Assimp, Draco, fmt, meshoptimizer, pugixml and oneTBB.")
  endif()
endforeach()

# Finds this machine's copies of the libraries that are headers alone, which serve any target. They
# are linked into a folder of their own, since the headers beside them would hide the target's.
set(folder "${PROJECT_BINARY_DIR}/header-libraries")
file(MAKE_DIRECTORY "${folder}")
foreach(header boost/version.hpp CLI/CLI.hpp fast_float/fast_float.h fmt/format.h nlohmann/json.hpp
               stb_image.h stb_image_write.h utf8.h utf8/core.h)
  string(REGEX REPLACE "/.*" "" entry "${header}")
  find_path(WARREN_FOLDER_OF_${entry} "${header}" REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/include /usr/local/include /opt/homebrew/include PATH_SUFFIXES stb utf8cpp)
  file(CREATE_LINK "${WARREN_FOLDER_OF_${entry}}/${entry}" "${folder}/${entry}" SYMBOLIC COPY_ON_ERROR)
endforeach()

# One folder stands in for each of the libraries' own targets.
foreach(library Boost::headers CLI11::CLI11 FastFloat::fast_float fmt::fmt fmt::fmt-header-only
                nlohmann_json::nlohmann_json)
  add_library(${library} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${library} INTERFACE "${folder}")
  target_compile_definitions(${library} INTERFACE FMT_HEADER_ONLY)
endforeach()

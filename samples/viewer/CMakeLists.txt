find_package(SDL2 CONFIG QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(viewer_libraries QUIET IMPORTED_TARGET GLOBAL epoxy imgui stb tinygltf)
endif()
if(NOT SDL2_FOUND OR NOT viewer_libraries_FOUND)
  message(STATUS "Leaving out warren-viewer, which needs SDL2, libepoxy, Dear ImGui, stb and TinyGLTF")
  return()
endif()
find_package(CLI11 CONFIG REQUIRED)

# All that needs no window.
add_library(warren_viewer_game STATIC
  camera.cpp
  game.cpp
  machine.cpp
  machinery.cpp
  moving_parts.cpp
  player.cpp
  properties.cpp)
warren_target_defaults(warren_viewer_game)
target_link_libraries(warren_viewer_game PUBLIC warren::runtime)

add_executable(warren-viewer
  controls.cpp
  gpu.cpp
  looks.cpp
  main.cpp
  meshes.cpp
  panel.cpp
  renderer.cpp
  window.cpp)
warren_target_defaults(warren-viewer)
target_link_libraries(warren-viewer PRIVATE
  warren_viewer_game CLI11::CLI11 PkgConfig::viewer_libraries SDL2::SDL2)

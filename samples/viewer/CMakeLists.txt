find_package(SDL2 CONFIG QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(viewer_libraries QUIET IMPORTED_TARGET GLOBAL epoxy imgui stb)
endif()
if(NOT SDL2_FOUND OR NOT viewer_libraries_FOUND)
  message(STATUS "Leaving out warren-viewer, which needs SDL2, libepoxy, Dear ImGui and stb")
  return()
endif()
find_package(CLI11 CONFIG REQUIRED)

add_executable(warren-viewer
  camera.cpp
  controls.cpp
  game.cpp
  gpu.cpp
  lift.cpp
  main.cpp
  meshes.cpp
  panel.cpp
  player.cpp
  renderer.cpp
  window.cpp)
warren_target_defaults(warren-viewer)
target_link_libraries(warren-viewer PRIVATE
  warren::runtime CLI11::CLI11 PkgConfig::viewer_libraries SDL2::SDL2)

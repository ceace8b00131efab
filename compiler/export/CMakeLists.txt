# Pictures of a level belong to the tool, and are no part of the compiler's API.
target_sources(warren_commands PRIVATE
  cell_shapes.cpp
  map_files.cpp
  overlay.cpp
  overlay_files.cpp
  plan.cpp
  section.cpp
  selection.cpp
  sheet.cpp
  storeys.cpp)
target_link_libraries(warren_commands PRIVATE Boost::headers)

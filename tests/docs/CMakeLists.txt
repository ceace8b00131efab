# Building this target is the test: every C++ block of the manual must compile and link.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
add_custom_command(
  OUTPUT examples.cpp
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/gather_examples.py" examples.cpp ${pages}
  DEPENDS gather_examples.py ${pages}
  VERBATIM)
add_executable(warren-doc-examples examples.cpp)
target_link_libraries(warren-doc-examples PRIVATE warren::compiler)

# The program with which scripts/figures draws the manual's pictures.
add_executable(warren-figures EXCLUDE_FROM_ALL ../../docs/figures/draw.cpp
               ../../compiler/plain/plain_method.cpp ../../runtime/plain/plain_culling.cpp)
warren_target_defaults(warren-figures)
target_link_libraries(warren-figures PRIVATE warren::runtime_static)

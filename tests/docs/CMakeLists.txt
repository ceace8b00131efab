# Building this target is the test: every C++ block of the manual must compile and link.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
add_custom_command(
  OUTPUT examples.cpp
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/gather_examples.py" examples.cpp ${pages}
  DEPENDS gather_examples.py ${pages}
  VERBATIM)
add_executable(warren-doc-examples examples.cpp)
target_link_libraries(warren-doc-examples PRIVATE warren::compiler)

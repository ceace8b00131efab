# The C++ and C blocks of the manual must run, and those of the last release must still compile.
# samples/web/test/package.test.ts has the JavaScript ones.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
list(PREPEND pages "${CMAKE_CURRENT_SOURCE_DIR}/last_release.md")
add_custom_command(
  OUTPUT examples.cpp examples.c
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/gather_examples.py" ${pages}
  DEPENDS gather_examples.py ${pages}
  VERBATIM)
add_executable(warren-doc-examples examples.cpp examples.c)
target_link_libraries(warren-doc-examples PRIVATE warren::compiler)
if(WARREN_BUILD_SAMPLES)
  file(CREATE_LINK ../../samples/sample.wrn "${CMAKE_CURRENT_BINARY_DIR}/castle.wrn" SYMBOLIC)
  file(CREATE_LINK ../../samples/sample.wrn "${CMAKE_CURRENT_BINARY_DIR}/ship.wrn" SYMBOLIC)
  add_test(NAME doc-examples COMMAND warren-doc-examples)
endif()

# The program with which scripts/figures draws the manual's pictures.
add_executable(warren-figures EXCLUDE_FROM_ALL ../../docs/figures/draw.cpp
               ../../compiler/plain/plain_method.cpp ../../runtime/plain/plain_culling.cpp)
warren_target_defaults(warren-figures)
target_link_libraries(warren-figures PRIVATE warren_test_support)

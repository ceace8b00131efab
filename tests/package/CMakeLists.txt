add_test(NAME package
         COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/package_test.py"
                 "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" "$<TARGET_EXISTS:warren-viewer>"
                 "${CMAKE_PREFIX_PATH}")
set_tests_properties(package PROPERTIES ENVIRONMENT
  "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")

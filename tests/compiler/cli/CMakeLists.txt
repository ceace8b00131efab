add_test(NAME command-line COMMAND Python3::Interpreter -B -m unittest discover
                                   -s "${CMAKE_CURRENT_SOURCE_DIR}" -p "*_test.py")
set_tests_properties(command-line PROPERTIES ENVIRONMENT "WARREN=$<TARGET_FILE:warren>")

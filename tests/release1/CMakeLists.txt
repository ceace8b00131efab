add_test(NAME release1-commands
         COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/commands/commands_test.py")
set_tests_properties(release1-commands PROPERTIES ENVIRONMENT "WARREN=$<TARGET_FILE:warren>")

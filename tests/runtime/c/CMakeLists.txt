target_sources(warren-tests PRIVATE c_test.cpp caller.c)
set_target_properties(warren-tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

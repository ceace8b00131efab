target_sources(warren_commands PRIVATE allowance.cpp config.cpp field.cpp)

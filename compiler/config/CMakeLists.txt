target_sources(warren_commands PRIVATE config.cpp setting.cpp)

target_sources(warren_compiler PRIVATE config.cpp setting.cpp)

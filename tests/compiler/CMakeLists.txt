add_subdirectory(config)
add_subdirectory(import)

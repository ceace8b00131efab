add_subdirectory(config)
add_subdirectory(export)
add_subdirectory(import)

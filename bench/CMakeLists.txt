add_subdirectory(collision)
add_subdirectory(levels)

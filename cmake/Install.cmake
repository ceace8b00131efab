# The install rules, the CMake package and the CPack archives.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/warren")

install(TARGETS warren_runtime EXPORT warrenRuntime
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT warrenRuntime NAMESPACE warren:: DESTINATION "${package_folder}")
install(DIRECTORY runtime/include/ TYPE INCLUDE)

if(TARGET warren_compiler_core)
  install(TARGETS warren_compiler_core EXPORT warrenCompilerCore)
  if(BUILD_SHARED_LIBS)
    install(TARGETS warren_runtime_static EXPORT warrenCompilerCore
            INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  endif()
  install(EXPORT warrenCompilerCore NAMESPACE warren:: DESTINATION "${package_folder}")
  install(DIRECTORY compiler/include/ TYPE INCLUDE)
endif()

if(TARGET warren)
  set_target_properties(warren PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS warren EXPORT warrenTool)
  install(EXPORT warrenTool NAMESPACE warren:: DESTINATION "${package_folder}")
  install(TARGETS warren_compiler EXPORT warrenCompiler)
  install(EXPORT warrenCompiler NAMESPACE warren:: DESTINATION "${package_folder}")
  install(DIRECTORY schema DESTINATION "${CMAKE_INSTALL_DATADIR}/warren")
  install(DIRECTORY trenchbroom/warren trenchbroom/sample
          DESTINATION "${CMAKE_INSTALL_DATADIR}/warren/trenchbroom")
endif()

if(TARGET warren-viewer)
  set_target_properties(warren-viewer PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  if(BUILD_SHARED_LIBS)
    # The viewer finds the runtime relative to itself, so that the prefix can be moved.
    file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(warren-viewer PROPERTIES
      INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries}")
  endif()
  install(TARGETS warren-viewer)
endif()

# No release breaks a program that was written against an earlier one.
write_basic_package_version_file(warrenConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/warrenConfig.cmake warrenConfig.cmake @ONLY)
install(FILES cmake/WarrenAddLevel.cmake "${PROJECT_BINARY_DIR}/warrenConfig.cmake"
              "${PROJECT_BINARY_DIR}/warrenConfigVersion.cmake"
        DESTINATION "${package_folder}")
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The warren authors")
  set(CPACK_PACKAGE_VENDOR "The warren authors")
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "libassimp-dev, libdraco-dev, libfmt-dev, libmeshoptimizer-dev, libpugixml-dev, libtbb-dev")
  include(CPack)
endif()

# What `cmake --install` puts in a prefix, and the packages that `cpack` makes of it.

# The program finds the plugin and the agent from its own place, so the prefix can be moved.
install(TARGETS jitgate RUNTIME DESTINATION bin)
install(TARGETS ${jvm_libraries} LIBRARY DESTINATION lib/jitgate)
install(FILES jitgate.yml DESTINATION share/jitgate)
install(DIRECTORY corpus baselines DESTINATION share/jitgate PATTERN target EXCLUDE)
install(FILES README.md LICENSE DESTINATION share/doc/jitgate)
install(DIRECTORY docs DESTINATION share/doc/jitgate)

set(CPACK_GENERATOR TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME jitgate-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The jitgate authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "regression gate for the JVM's generated code")
set(CPACK_PACKAGE_DESCRIPTION
  "jitgate captures the machine code that HotSpot's C2 compiler generates,
compares it with baselines in git, and says what got worse, on which Java
line, and why.")

# Without dpkg-shlibdeps a .deb would have no dependencies, so none is made.
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Saved dumps need no JDK, and many people install theirs without apt.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "default-jdk-headless | java-sdk-headless")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)
include(CPack)

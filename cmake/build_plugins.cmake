# The bundle, a jitgate that needs only glibc, and the Maven and Gradle plugins that carry it. None
# of these targets is built by default.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

# Unlike the newer RUNPATH, an RPATH also holds for what the libraries need in turn, and comes
# before LD_LIBRARY_PATH.
add_executable(relocatable EXCLUDE_FROM_ALL)
target_link_libraries(relocatable PRIVATE cli)
target_link_options(relocatable PRIVATE LINKER:--disable-new-dtags)
set_target_properties(relocatable PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../lib/runtime)

set(bundle ${PROJECT_BINARY_DIR}/bundle/jitgate)
set(resources ${PROJECT_BINARY_DIR}/bundle/resources) # for the plugins' jars
set(archive ${resources}/jitgate/plugin/linux-${plugin_arch}.zip)
list(TRANSFORM jvm_libraries REPLACE .+ $<TARGET_FILE:\\0> OUTPUT_VARIABLE jvm_library_files)
add_custom_command(OUTPUT ${archive} DEPENDS relocatable ${jvm_libraries} cmake/bundle.sh VERBATIM
  COMMAND ${PROJECT_SOURCE_DIR}/cmake/bundle.sh ${bundle}
    $<TARGET_FILE:relocatable> ${jvm_library_files}
  COMMAND ${CMAKE_COMMAND} -E remove_directory ${resources}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${bundle}/licenses ${resources}/META-INF/licenses
  COMMAND ${CMAKE_COMMAND} -E make_directory ${resources}/jitgate/plugin
  COMMAND ${CMAKE_COMMAND} -E chdir ${bundle}
    ${CMAKE_COMMAND} -E tar cf ${archive} --format=zip bin lib licenses)
add_custom_target(bundle DEPENDS ${archive})

# Both install into the local Maven repository.
add_custom_target(maven-plugin VERBATIM WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/plugins/maven
  COMMAND mvn -B -q install
    -DbundleResources=${resources} -Doutput=${PROJECT_BINARY_DIR}/maven-plugin)
add_custom_target(gradle-plugin VERBATIM WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/plugins/gradle
  COMMAND gradle -q --project-cache-dir ${PROJECT_BINARY_DIR}/gradle-cache
    validatePlugins publishToMavenLocal -Pversion=${PROJECT_VERSION}
    -PbundleResources=${resources} -Poutput=${PROJECT_BINARY_DIR}/gradle-plugin)
add_dependencies(maven-plugin bundle)
add_dependencies(gradle-plugin bundle)

pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE fuzz_targets PkgConfig::CHECK)
target_compile_definitions(unit_tests PRIVATE PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
add_test(NAME unit COMMAND unit_tests)
# Under ASan, a fork for each test would take most of the time.
set_tests_properties(unit PROPERTIES LABELS unit TIMEOUT 600 ENVIRONMENT CK_FORK=no)

# It is loaded into the JVM, which cannot have the sanitizers.
add_library(text_plugin MODULE plugins/text_plugin.c)
set_target_properties(text_plugin PROPERTIES PREFIX "" COMPILE_OPTIONS "" LINK_OPTIONS "")
target_link_libraries(text_plugin PRIVATE PkgConfig::CAPSTONE)

# Each file is a test of its own, so that CTest can run them side by side.
file(GLOB end_to_end_tests CONFIGURE_DEPENDS e2e/test_*.py)
foreach(path ${end_to_end_tests})
  get_filename_component(module ${path} NAME_WE)
  string(REPLACE "test_" "" name ${module})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest -v ${module}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(${name} PROPERTIES LABELS e2e TIMEOUT 900
    ENVIRONMENT JITGATE=$<TARGET_FILE:jitgate>)
endforeach()
# The longest start first, so that no processor waits for one at the end.
set_tests_properties(jmh corpus PROPERTIES COST 100)

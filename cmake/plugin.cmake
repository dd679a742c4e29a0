# The disassembler plugin. HotSpot looks for it under the name of its own architecture.
set(plugin_sources difftool/capture/plugin.c normalizer/isa/predecode.c normalizer/isa/x86_shape.c)
list(TRANSFORM plugin_sources PREPEND ${PROJECT_SOURCE_DIR}/)
set(plugin_arch amd64)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(plugin_arch aarch64)
endif()

add_library(plugin MODULE ${plugin_sources})
set_target_properties(plugin PROPERTIES PREFIX "" OUTPUT_NAME hsdis-${plugin_arch}
  SUFFIX ${CMAKE_SHARED_LIBRARY_SUFFIX} C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plugin)

# The tests run an arm64 JDK under qemu, which needs a plugin of its own.
if(JITGATE_TESTS AND plugin_arch STREQUAL amd64)
  find_program(AARCH64_CC aarch64-linux-gnu-gcc)
  if(AARCH64_CC)
    set(arm_plugin ${PROJECT_BINARY_DIR}/plugin/hsdis-aarch64.so)
    add_custom_command(OUTPUT ${arm_plugin} DEPENDS plugin ${plugin_sources} VERBATIM
      COMMAND ${AARCH64_CC} -O2 -shared -fPIC -fvisibility=hidden -Wall -Wextra -Wconversion -Werror
        -I${PROJECT_SOURCE_DIR} -o ${arm_plugin} ${plugin_sources})
    add_custom_target(arm_plugin ALL DEPENDS ${arm_plugin})
  endif()
endif()

# The libraries that jitgate loads into a JVM: the disassembler plugin, and on Linux the sampling
# agent and the tracer of files. Each is named after its architecture, which is how HotSpot looks for the plugin.
set(plugin_arch amd64)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(plugin_arch aarch64)
endif()

# The tests run an arm64 JDK under qemu, which needs libraries of its own.
if(JITGATE_TESTS AND plugin_arch STREQUAL amd64)
  find_program(AARCH64_CC aarch64-linux-gnu-gcc)
endif()

function(add_jvm_library target name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE sources)
  add_library(${target} MODULE ${sources})
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name}-${plugin_arch}
    SUFFIX ${CMAKE_SHARED_LIBRARY_SUFFIX} C_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plugin)
  set(jvm_libraries ${jvm_libraries} ${target} PARENT_SCOPE)

  if(JITGATE_TESTS AND AARCH64_CC)
    set(arm_library ${PROJECT_BINARY_DIR}/plugin/${name}-aarch64.so)
    add_custom_command(OUTPUT ${arm_library} DEPENDS ${target} ${sources} VERBATIM
      COMMAND ${AARCH64_CC} -O2 -shared -fPIC -fvisibility=hidden -Wall -Wextra -Wconversion -Werror
        -D_GNU_SOURCE -I${PROJECT_SOURCE_DIR} -o ${arm_library} ${sources})
    add_custom_target(arm_${target} ALL DEPENDS ${arm_library})
  endif()
endfunction()

add_jvm_library(plugin hsdis
  difftool/capture/plugin.c normalizer/isa/predecode.c normalizer/isa/x86_shape.c)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_jvm_library(sampler sampler difftool/heat/agent/agent.c)
  # Bound at once, so that its signal handler never enters the dynamic linker.
  target_link_options(sampler PRIVATE LINKER:-z,now)
  add_jvm_library(tracer tracer difftool/cache/tracer/tracer.c)
  target_link_libraries(tracer PRIVATE ${CMAKE_DL_LIBS})
endif()

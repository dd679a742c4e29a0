# Builds the HTML report's style sheet and scripts, and jitgate's Java, into the program. Included,
# it defines embed(); run as a script, it writes one C file.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(embed_script ${CMAKE_CURRENT_LIST_FILE})

  # Gives `target` a string named `symbol` that holds the files, one after another.
  function(embed target symbol)
    set(output ${PROJECT_BINARY_DIR}/embedded/${symbol}.c)
    add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} ${embed_script} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DOUTPUT=${output} "-DFILES=${ARGN}"
        -P ${embed_script})
    target_sources(${target} PRIVATE ${output})
  endfunction()

  set(web ${PROJECT_SOURCE_DIR}/difftool/report/html/web)
  file(GLOB scripts CONFIGURE_DEPENDS ${web}/*.js)
  list(REMOVE_ITEM scripts ${web}/main.js) # it runs the others, so it comes last
  file(GLOB styles CONFIGURE_DEPENDS ${web}/*.css)
  embed(difftool html_script ${scripts} ${web}/main.js)
  embed(difftool html_style ${styles})

  set(top ${PROJECT_SOURCE_DIR}/difftool)
  embed(difftool steps_source ${top}/timing/Steps.java)
  embed(difftool stacks_source ${top}/timing/Stacks.java)
  embed(difftool main_driver_source ${top}/workload/java_source/Driver.java)
  embed(difftool jmh_driver_source ${top}/workload/jmh/Driver.java)
  embed(difftool jmh_harness_source ${top}/workload/jmh/Harness.java)
  embed(difftool canary_source ${PROJECT_SOURCE_DIR}/corpus/canaries/Canary.java)
  return()
endif()

set(joined "")
foreach(path ${FILES})
  file(READ ${path} text)
  # A page that is one file cannot import, so the modules share a scope and their names must differ.
  if(path MATCHES "[.]js$")
    string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
    string(REPLACE "\nexport " "\n" text "${text}")
  endif()
  string(APPEND joined "${text}")
endforeach()
file(WRITE ${OUTPUT}.txt "${joined}")
file(READ ${OUTPUT}.txt digits HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${digits}")
file(WRITE ${OUTPUT} "const char ${SYMBOL}[] = {${characters}0};\n")

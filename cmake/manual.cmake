# The man page and the shells' completions, which the program writes from its table of options.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "No man page or completions: set CMAKE_CROSSCOMPILING_EMULATOR to have them")
  return()
endif()

set(manual_files)

# manual_file(PATH_BELOW_SHARE JITGATE_ARGUMENT...)
macro(manual_file path)
  set(manual_output ${PROJECT_BINARY_DIR}/share/${path})
  get_filename_component(manual_folder ${path} DIRECTORY)
  add_custom_command(OUTPUT ${manual_output}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/share/${manual_folder}
    COMMAND jitgate ${ARGN} -o ${manual_output}
    DEPENDS jitgate VERBATIM)
  install(FILES ${manual_output} DESTINATION share/${manual_folder})
  list(APPEND manual_files ${manual_output})
endmacro()

manual_file(man/man1/jitgate.1 man)
manual_file(bash-completion/completions/jitgate completion bash)
manual_file(zsh/site-functions/_jitgate completion zsh)
manual_file(fish/vendor_completions.d/jitgate.fish completion fish)
add_custom_target(manual ALL DEPENDS ${manual_files})

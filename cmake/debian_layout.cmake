# Run by cpack on the staged files: moves some to where Debian looks for them.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
file(RENAME ${share}/doc/jitgate/LICENSE ${share}/doc/jitgate/copyright)
if(EXISTS ${share}/man)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${share}/man/man1/jitgate.1 COMMAND_ERROR_IS_FATAL ANY)
endif()

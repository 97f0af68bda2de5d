# CPack runs this on the installed tree of each package, before it packs it.
set(tree ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(GLOB programs ${tree}/lib/curlfield/curlfield*)
run(strip ${programs})
run(gzip -9n ${tree}/share/man/man1/curlfield.1)
if(CPACK_GENERATOR STREQUAL "TGZ")
  run(${CMAKE_CURRENT_LIST_DIR}/bundle/make ${tree})
endif()

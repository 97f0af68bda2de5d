# CPack runs this on the installed tree of each package, before it packs it.
set(tree ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(GLOB programs ${tree}/lib/curlfield/curlfield*)
run(strip --remove-section=.comment ${programs})
file(GLOB pages ${tree}/share/man/man*/*)
run(gzip -9n ${pages})
if(CPACK_GENERATOR STREQUAL "TGZ")
  run(${CMAKE_CURRENT_LIST_DIR}/bundle/make ${tree})
else()
  string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
  file(WRITE ${tree}/share/doc/curlfield/changelog
       "curlfield (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
       "  * CHANGELOG.md lists the changes.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
  run(gzip -9n ${tree}/share/doc/curlfield/changelog)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides
                 ${tree}/share/lintian/overrides/curlfield COPYONLY NO_SOURCE_PERMISSIONS)

  # Screensavers look only under /usr, so only the .deb has these.
  set(entry ${CMAKE_CURRENT_LIST_DIR}/xscreensaver/curlfield)
  file(COPY ${entry} DESTINATION ${tree}/libexec/xscreensaver)
  file(COPY ${entry}.xml DESTINATION ${tree}/share/xscreensaver/config)
  file(COPY ${entry}.desktop DESTINATION ${tree}/share/applications/screensavers)
endif()

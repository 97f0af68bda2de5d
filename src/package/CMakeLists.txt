# `cmake --install` and the `package` target. The programs find each other and the hand models side
# by side, so all of them go in lib/curlfield, and bin holds links.
if(WIN32 OR NOT TARGET curlfield)
  return()
endif()
set(home lib/curlfield)

function(install_command name)
  file(CREATE_LINK ../${home}/${name} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
  install(TARGETS ${name} DESTINATION ${home})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION bin)
endfunction()

# install_printed(PATH OPTION...): what `curlfield OPTION...` prints becomes share/PATH.
function(install_printed path)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  add_custom_command(OUTPUT ${path} COMMAND curlfield ${ARGN} > ${path} DEPENDS curlfield)
  target_sources(printed PRIVATE ${path})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${path} DESTINATION share/${folder})
endfunction()

install_command(curlfield)
install(PROGRAMS $<TARGET_FILE:curlfield-shape> $<TARGET_FILE:curlfield-dialog>
        DESTINATION ${home})
if(TARGET curlfield-hands)
  install_command(curlfield-hands)
  install(FILES curlfield-hands.1 DESTINATION share/man/man1)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/models DESTINATION ${home} OPTIONAL)
  set(CPACK_INSTALL_COMMANDS
      "\"${PROJECT_SOURCE_DIR}/scripts/fetch-models\" \"${PROJECT_BINARY_DIR}/models\"")
endif()

# The helpers read files from anywhere, so they get Debian's usual hardening.
function(harden)
  target_link_options(own_code INTERFACE LINKER:-z,relro,-z,now)
  foreach(library base child dialog hands input shape_helper)
    if(TARGET ${library})
      target_compile_options(${library} PRIVATE
                             "$<$<CONFIG:Release>:-U_FORTIFY_SOURCE;-D_FORTIFY_SOURCE=2>")
    endif()
  endforeach()
endfunction()
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL harden)

# Building only `programs`, as scripts/run does, must be enough to install.
add_custom_target(printed ALL)
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL add_dependencies programs printed)
install_printed(man/man1/curlfield.1 --man-page)
install_printed(bash-completion/completions/curlfield --completion bash)
install_printed(zsh/vendor-completions/_curlfield --completion zsh)
install_printed(fish/vendor_completions.d/curlfield.fish --completion fish)

install(FILES app.curlfield.curlfield.metainfo.xml DESTINATION share/metainfo)
install(FILES curlfield.desktop DESTINATION share/applications)
install(FILES mime.xml DESTINATION share/mime/packages RENAME curlfield.xml)
install(FILES icon.png DESTINATION share/icons/hicolor/256x256/apps RENAME curlfield.png)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/curlfield)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
        DESTINATION share/doc/curlfield OPTIONAL)
file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
configure_file(copyright copyright @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright DESTINATION share/doc/curlfield)
# The licences of what is compiled in, as the packages that it came from state them.
foreach(package fonts-inter libimgui-dev libstb-dev libcglm-dev python3-glad)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/curlfield/licences
          RENAME ${package} OPTIONAL)
endforeach()
install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION share/doc/curlfield/licences
        OPTIONAL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME curlfield-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The curlfield authors <authors@curlfield.invalid>" CACHE STRING
    "Who answers for the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "particle-field viewer")
set(CPACK_PACKAGE_DESCRIPTION "A million particles flow through curl noise, and the pointer or a hand in
front of the webcam bends the flow. They form pictures, text and models, or
ride a fluid, and export as posters, videos and seamless loops.")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/finish.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or run, and so unseen by dpkg-shlibdeps.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, ffmpeg, fonts-inter, shared-mime-info, \
librsvg2-common, webp-pixbuf-loader, libavif-gdk-pixbuf, heif-gdk-pixbuf, draco")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "xdg-desktop-portal | zenity, fonts-noto-core, fonts-droid-fallback, fonts-noto-color-emoji")
include(CPack)

pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)

# The typeface is compiled in, so that the panel looks the same wherever the program is copied.
find_path(INTER_FOLDER InterDisplay-Light.otf PATHS /usr/share/fonts/opentype/inter REQUIRED)
add_custom_command(
  OUTPUT fonts.c
  COMMAND ${GLIB_COMPILE_RESOURCES} --generate-source --c-name fonts --sourcedir ${INTER_FOLDER}
          --target fonts.c ${CMAKE_CURRENT_SOURCE_DIR}/fonts.xml
  DEPENDS fonts.xml)
add_library(fonts STATIC fonts.c)
target_link_libraries(fonts PRIVATE PkgConfig::GLIB)

add_module(ui input fonts PkgConfig::SDL PkgConfig::IMGUI ${CMAKE_DL_LIBS})

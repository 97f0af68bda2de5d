require_libraries(IMGUI imgui>=1.86 libimgui-dev)

# The typeface is compiled in, so that the panel looks the same wherever the program is copied.
find_path(INTER_FOLDER InterDisplay-Light.otf PATHS /usr/share/fonts/opentype/inter
          NO_CMAKE_FIND_ROOT_PATH)
if(NOT INTER_FOLDER)
  report_missing("The typeface Inter, 4.0 or later, is missing (-DINTER_FOLDER= names its folder)"
                 fonts-inter)
endif()
add_custom_command(
  OUTPUT fonts.c
  COMMAND ${GLIB_COMPILE_RESOURCES} --generate-source --c-name fonts --sourcedir ${INTER_FOLDER}
          --target fonts.c ${CMAKE_CURRENT_SOURCE_DIR}/fonts.xml
  DEPENDS fonts.xml)
add_library(fonts STATIC fonts.c)
target_link_libraries(fonts PRIVATE PkgConfig::GLIB)

add_module(ui gpu input remote shape fonts PkgConfig::SDL PkgConfig::IMGUI ${CMAKE_DL_LIBS})

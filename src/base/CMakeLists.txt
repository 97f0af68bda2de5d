# Every file under shaders/ and assets/ is compiled into the program.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/assets/*)
list(JOIN embedded "</file><file>" entries)
file(CONFIGURE OUTPUT embedded.xml
     CONTENT "<gresources><gresource><file>${entries}</file></gresource></gresources>")
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
require_program(GLIB_COMPILE_RESOURCES glib-compile-resources libglib2.0-dev-bin)
add_custom_command(
  OUTPUT embedded_data.c
  COMMAND ${GLIB_COMPILE_RESOURCES} --generate-source --c-name embedded
          --sourcedir ${PROJECT_SOURCE_DIR} --target embedded_data.c embedded.xml
  DEPENDS ${embedded} ${CMAKE_CURRENT_BINARY_DIR}/embedded.xml)
add_library(embedded_data STATIC embedded_data.c)
target_link_libraries(embedded_data PRIVATE PkgConfig::GLIB)

add_module(base embedded_data)

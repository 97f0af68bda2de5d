pkg_check_modules(DECODERS REQUIRED IMPORTED_TARGET GLOBAL
                  gdk-pixbuf-2.0 libjpeg libtiff-4 lcms2 pangocairo assimp)
add_module(shape_helper base PkgConfig::DECODERS)
file(GLOB jobs CONFIGURE_DEPENDS */*.c)
target_sources(shape_helper PRIVATE ${jobs})
add_executable(curlfield-shape main.c)
target_link_libraries(curlfield-shape PRIVATE shape_helper)

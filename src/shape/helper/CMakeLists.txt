require_libraries(DECODERS
                  gdk-pixbuf-2.0 libgdk-pixbuf-2.0-dev
                  libjpeg libjpeg-dev
                  libtiff-4 libtiff-dev
                  lcms2 liblcms2-dev
                  pangocairo libpango1.0-dev
                  assimp>=5.2 libassimp-dev
                  jansson libjansson-dev
                  libzstd libzstd-dev)
find_package(meshoptimizer REQUIRED)
add_module(shape_helper base child video PkgConfig::DECODERS meshoptimizer::meshoptimizer)
file(GLOB jobs CONFIGURE_DEPENDS */*.c */*/*.c)
target_sources(shape_helper PRIVATE ${jobs})
add_executable(curlfield-shape main.c)
target_link_libraries(curlfield-shape PRIVATE shape_helper)

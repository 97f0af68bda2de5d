add_module(support offline window PkgConfig::CMOCKA)
target_include_directories(support PUBLIC ..)
target_compile_definitions(support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                          BINARY_DIR="${PROJECT_BINARY_DIR}")

require_libraries(ISAL libisal libisal-dev)
add_module(export child gpu PkgConfig::ISAL)

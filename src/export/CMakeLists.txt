require_libraries(ISAL libisal libisal-dev)
add_module(export audio child gpu PkgConfig::ISAL)

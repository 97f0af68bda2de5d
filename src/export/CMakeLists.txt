pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET GLOBAL libisal)
add_module(export child gpu PkgConfig::ISAL)

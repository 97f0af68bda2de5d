pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET GLOBAL libisal)
add_module(export gpu PkgConfig::ISAL)
target_compile_definitions(export PRIVATE _GNU_SOURCE) # F_SETPIPE_SZ

add_module(platform input PkgConfig::SDL)

require_libraries(REMOTE liblo liblo-dev rtmidi>=5 librtmidi-dev)
add_module(remote audio input PkgConfig::REMOTE)

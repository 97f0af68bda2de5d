require_libraries(KISSFFT kissfft-float libkissfft-dev)

add_module(audio platform PkgConfig::KISSFFT)

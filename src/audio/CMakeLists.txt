require_libraries(KISSFFT kissfft-float libkissfft-dev)

# Takes and settings name the signals, and need nothing else.
add_library(signals STATIC signals.c)
target_link_libraries(signals PUBLIC own_code)

add_module(audio signals platform PkgConfig::KISSFFT EXCEPT signals.c)

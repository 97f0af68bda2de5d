require_libraries(X11 x11 libx11-dev)
add_library(desktop STATIC desktop.c)
target_link_libraries(desktop PUBLIC support PkgConfig::X11)
add_dependencies(desktop curlfield)

add_tests(desktop audio_fixtures)
require_libraries(JACK jack libjack-jackd2-dev)
target_link_libraries(test_window_stage PRIVATE PkgConfig::JACK)
add_test(NAME window/soak COMMAND ${PROJECT_SOURCE_DIR}/scripts/soak 6 1 $<TARGET_FILE:curlfield>)
set_tests_properties(window/soak PROPERTIES TIMEOUT 600)
add_test(NAME window/wayland COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/wayland $<TARGET_FILE:curlfield>)
set_tests_properties(window/wayland PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)

# Beside the real program, where it finds the helpers.
add_executable(curlfield-resetting resets.c ${PROJECT_SOURCE_DIR}/src/cli/main.c)
target_link_libraries(curlfield-resetting PRIVATE offline window)
set_target_properties(curlfield-resetting PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(test_window_reset curlfield-resetting)

require_libraries(X11 x11 libx11-dev)
add_library(desktop STATIC desktop.c)
target_link_libraries(desktop PUBLIC support PkgConfig::X11)
add_dependencies(desktop curlfield)

add_tests(desktop)
add_test(NAME window/soak COMMAND ${PROJECT_SOURCE_DIR}/scripts/soak 6 1 $<TARGET_FILE:curlfield>)
set_tests_properties(window/soak PROPERTIES TIMEOUT 600)

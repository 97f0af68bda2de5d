add_module(dialog child)
add_executable(curlfield-dialog main.c)
target_link_libraries(curlfield-dialog PRIVATE dialog PkgConfig::SDL)
add_dependencies(curlfield curlfield-dialog)

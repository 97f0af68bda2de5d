add_executable(curlfield-dialog main.c)
target_link_libraries(curlfield-dialog PRIVATE own_code PkgConfig::SDL)
add_dependencies(curlfield curlfield-dialog)

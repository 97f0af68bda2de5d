add_module(cli engine export remote)

add_executable(curlfield main.c)
target_link_libraries(curlfield PRIVATE offline window)

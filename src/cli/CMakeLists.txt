add_module(cli export input)

add_executable(curlfield main.c)
target_link_libraries(curlfield PRIVATE offline window)

add_module(app export platform scene $<TARGET_NAME_IF_EXISTS:ui>)

add_executable(curlfield main.c)
target_link_libraries(curlfield PRIVATE app)

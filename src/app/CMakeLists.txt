add_module(app export platform $<TARGET_NAME_IF_EXISTS:scene> $<TARGET_NAME_IF_EXISTS:ui>)

# It links once the stage, the window and the benchmark are all there.
add_executable(curlfield EXCLUDE_FROM_ALL main.c)
target_link_libraries(curlfield PRIVATE app)

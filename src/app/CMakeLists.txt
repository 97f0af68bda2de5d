add_module(app export platform scene $<TARGET_NAME_IF_EXISTS:ui>)

add_executable(curlfield main.c)
target_link_libraries(curlfield PRIVATE app)
file(GLOB window CONFIGURE_DEPENDS window.c)
if(NOT window)
  target_link_options(curlfield PRIVATE -Wl,--defsym=run_window=run_benchmark)
endif()

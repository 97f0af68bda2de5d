# On Linux, xscreensaver does what this program does.
if(WIN32)
  add_executable(curlfield-scr WIN32 main_windows.c)
  target_link_libraries(curlfield-scr PRIVATE child)
  set_target_properties(curlfield-scr PROPERTIES OUTPUT_NAME curlfield SUFFIX .scr)
endif()

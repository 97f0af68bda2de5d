# The viewer is linked three times. curlfield.exe opens no console. curlfield.com, which a terminal
# finds first, uses one. curlfield-saver.exe does not ask for a laptop's discrete GPU.
get_target_property(viewer_libraries curlfield LINK_LIBRARIES)
foreach(twin curlfield-com curlfield-saver)
  add_executable(${twin} ../../cli/main.c)
  target_link_libraries(${twin} PRIVATE ${viewer_libraries})
  add_dependencies(curlfield ${twin})
endforeach()
set_target_properties(curlfield-com PROPERTIES OUTPUT_NAME curlfield SUFFIX .com
                                               ARCHIVE_OUTPUT_NAME curlfield-com)
set_target_properties(curlfield curlfield-saver curlfield-dialog PROPERTIES WIN32_EXECUTABLE ON)
target_sources(curlfield PRIVATE fast_gpu_windows.c)
target_sources(curlfield-com PRIVATE fast_gpu_windows.c)

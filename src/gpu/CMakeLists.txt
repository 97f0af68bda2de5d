require_program(GLAD glad python3-glad)
execute_process(COMMAND ${GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(GLAD AND NOT glad_help MATCHES "--merge")
  report_missing("glad 2 or later is needed, but ${GLAD} is older or does not run" python3-glad)
endif()
set(loader ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${loader}/src/gl.c ${loader}/include/glad/gl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=4.3 --out-path ${loader}
          --extensions GL_NVX_gpu_memory_info,GL_ATI_meminfo,GL_ARB_robustness c)
add_library(glad STATIC ${loader}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${loader}/include)

add_module(gpu base glad)

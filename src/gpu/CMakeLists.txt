find_program(GLAD glad REQUIRED)
set(loader ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${loader}/src/gl.c ${loader}/include/glad/gl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=4.3 --out-path ${loader}
          --extensions GL_NVX_gpu_memory_info,GL_ATI_meminfo c)
add_library(glad STATIC ${loader}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${loader}/include)

add_module(gpu base glad)

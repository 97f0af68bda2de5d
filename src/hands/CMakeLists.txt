# The hand tracker is built where there is an XNNPACK whose interface it knows.
find_library(XNNPACK XNNPACK)
if(XNNPACK)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  try_compile(xnnpack_fits ${CMAKE_CURRENT_BINARY_DIR}/probe ${CMAKE_CURRENT_SOURCE_DIR}/network.c
              COMPILE_DEFINITIONS -Werror=implicit-function-declaration
              CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}/src
              LINK_LIBRARIES PkgConfig::GLIB)
endif()
if(NOT XNNPACK OR NOT xnnpack_fits)
  message(STATUS "Hand control is left out: it needs libxnnpack-dev and libpthreadpool-dev")
  return()
endif()

add_module(hands child input ${XNNPACK})
add_executable(curlfield-hands main.c)
target_link_libraries(curlfield-hands PRIVATE hands)
if(TARGET curlfield)
  add_dependencies(curlfield curlfield-hands)
endif()

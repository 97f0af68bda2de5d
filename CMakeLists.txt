cmake_minimum_required(VERSION 3.22)
project(curlfield VERSION 0.1.0 LANGUAGES C CXX)

option(CURLFIELD_STRICT "Treat warnings as errors" OFF)
option(CURLFIELD_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(CURLFIELD_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
  add_library(keep_loaded OBJECT tests/support/sanitized/keep_loaded.c)
  link_libraries(keep_loaded)
endif()

# What differs by operating system is in files named NAME_linux.c and NAME_windows.c.
if(WIN32)
  set(SYSTEM windows)
  set(OTHER_SYSTEM linux)
  include(src/package/windows/every_program.cmake)
else()
  set(SYSTEM linux)
  set(OTHER_SYSTEM windows)
endif()

include(src/require.cmake)
require_libraries(GLIB gio-2.0>=2.70 libglib2.0-dev)
require_libraries(CGLM cglm>=0.8 libcglm-dev)
require_libraries(SDL sdl2>=2.0.18 libsdl2-dev)

# What all hand-written code is compiled with. Generated code does not link it.
add_library(own_code INTERFACE)
target_include_directories(own_code INTERFACE src shaders)
target_compile_definitions(own_code INTERFACE CURLFIELD_VERSION="${PROJECT_VERSION}")
target_compile_options(own_code INTERFACE -Wall -Wextra -Wconversion -Wshadow
                                          $<$<BOOL:${CURLFIELD_STRICT}>:-Werror>)
target_link_libraries(own_code INTERFACE PkgConfig::GLIB PkgConfig::CGLM m)

# add_module(NAME [LIBRARY...] [EXCEPT FILE...]): this folder's sources, but for main.c and those of
# the other system, as a static library.
function(add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" EXCEPT)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.cpp)
  list(FILTER sources EXCLUDE REGEX "_${OTHER_SYSTEM}\\.c$")
  list(REMOVE_ITEM sources main.c ${module_EXCEPT})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC own_code ${module_UNPARSED_ARGUMENTS})
endfunction()

# Adds each folder below `parent` that has a CMakeLists.txt, but for those named after it.
function(add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT name IN_LIST ARGN)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()

add_folders(src)
if(WIN32)
  add_subdirectory(src/package/windows)
endif()

# What a user needs, without tests and benchmarks.
add_custom_target(programs)
foreach(program curlfield curlfield-shape curlfield-hands curlfield-scr)
  if(TARGET ${program})
    add_dependencies(programs ${program})
  endif()
endforeach()

include(CTest)
pkg_check_modules(CMOCKA IMPORTED_TARGET GLOBAL cmocka)
if(BUILD_TESTING AND CMOCKA_FOUND)
  add_subdirectory(tests)
endif()

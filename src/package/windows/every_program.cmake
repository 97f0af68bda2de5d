# What every Windows program is built with, the tests too.
enable_language(RC)
find_program(FFMPEG ffmpeg REQUIRED)
foreach(side 16 24 32 48 64 256)
  string(APPEND sizes "[0]scale=${side}:${side}:flags=area,format=rgba[${side}x]\;")
  list(APPEND maps -map [${side}x])
endforeach()
string(REGEX REPLACE "\\\\;$" "" sizes "${sizes}")
execute_process(COMMAND ${FFMPEG} -v error -y -i ${CMAKE_CURRENT_LIST_DIR}/../icon.png
                        -filter_complex ${sizes} ${maps} -c:v png curlfield.ico
                WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/program.rc.in program.rc)
add_library(resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/program.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/program.rc PROPERTIES
                            OBJECT_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/program.manifest)
link_libraries($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:resources>>)

add_compile_definitions(_FILE_OFFSET_BITS=64 O_CLOEXEC=_O_NOINHERIT SDL_MAIN_HANDLED)
# isfinite() sets off the first of these, and tags such as char[4] = "RIFF" the second.
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wno-float-conversion;-Wno-unterminated-string-initialization>")
add_link_options(LINKER:--stack,8388608) # as on Linux
string(APPEND CMAKE_C_STANDARD_LIBRARIES " -lntdll -lstrmiids")
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -lntdll -lstrmiids")

add_executable(bench_pressure pressure.c)
target_link_libraries(bench_pressure PRIVATE tank)
target_link_options(bench_pressure PRIVATE LINKER:--wrap=embedded_file)

file(READ jacobi.glsl jacobi HEX)
string(REGEX REPLACE "(..)" "0x\\1," jacobi ${jacobi})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS jacobi.glsl)
target_compile_definitions(bench_pressure PRIVATE JACOBI_BYTES=${jacobi})

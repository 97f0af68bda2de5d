add_executable(bench_air bench_air.c)
target_link_libraries(bench_air PRIVATE wind_tunnel)

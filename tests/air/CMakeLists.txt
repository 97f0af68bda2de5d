add_library(wind_tunnel STATIC wind_tunnel.c)
target_link_libraries(wind_tunnel PUBLIC air support)

add_executable(taylor_green taylor_green.c)
target_link_libraries(taylor_green PRIVATE wind_tunnel)

add_tests(wind_tunnel)

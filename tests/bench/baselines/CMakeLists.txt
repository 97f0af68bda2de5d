add_executable(bench_baselines baselines.c)
target_link_libraries(bench_baselines PRIVATE gpu platform)
configure_file(baselines.glsl ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/baselines.glsl COPYONLY)

add_executable(bench_window bench.c)
target_link_libraries(bench_window PRIVATE desktop)

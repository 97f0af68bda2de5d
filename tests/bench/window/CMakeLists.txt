add_executable(bench_window bench_window.c)
target_link_libraries(bench_window PRIVATE desktop)

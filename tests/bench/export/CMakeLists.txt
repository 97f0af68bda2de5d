add_executable(bench_export bench_export.c)
target_link_libraries(bench_export PRIVATE offline)

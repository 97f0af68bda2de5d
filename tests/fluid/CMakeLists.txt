add_library(tank STATIC tank.c)
target_link_libraries(tank PUBLIC fluid support)

add_executable(cavity cavity.c)
target_link_libraries(cavity PRIVATE tank)

add_tests(tank shape_helper)

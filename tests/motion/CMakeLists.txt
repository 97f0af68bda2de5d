set(CURLFIELD_MOTION_RECORDINGS "" CACHE PATH "The folder that holds the Middlebury pairs")

require_libraries(MOTION_PIXBUF gdk-pixbuf-2.0 libgdk-pixbuf-2.0-dev)
add_library(flow_pairs STATIC pairs.c)
target_link_libraries(flow_pairs PUBLIC motion support PkgConfig::MOTION_PIXBUF)
target_compile_definitions(flow_pairs PUBLIC RECORDINGS="${CURLFIELD_MOTION_RECORDINGS}")

add_executable(optical_flow optical_flow.c)
target_link_libraries(optical_flow PRIVATE flow_pairs)

add_tests(flow_pairs)

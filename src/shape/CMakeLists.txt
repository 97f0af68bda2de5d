add_module(shape child)
add_subdirectory(helper)
add_dependencies(shape curlfield-shape)

# A program looks for the helper beside itself, and so does a test.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
set(helper curlfield-shape${CMAKE_EXECUTABLE_SUFFIX})
file(CREATE_LINK ../${helper} ${PROJECT_BINARY_DIR}/tests/${helper} SYMBOLIC)

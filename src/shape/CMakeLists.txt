add_module(shape child)
add_subdirectory(helper)
add_dependencies(shape curlfield-shape)

# A program looks for the helper beside itself, and so does a test.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
file(CREATE_LINK ../curlfield-shape ${PROJECT_BINARY_DIR}/tests/curlfield-shape SYMBOLIC)

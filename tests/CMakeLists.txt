set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# These need a shell, X11, PulseAudio or the exporters of assimp. On Windows, tests/package/windows
# takes their place.
if(WIN32)
  set(left_out_folders bench hands package window)
  set(left_out_tests audio/devices audio/program gestures/process shapes/packed)
endif()

# add_tests([LIBRARY...]): each test_*.c of this folder is a cmocka program, named FOLDER/NAME in
# CTest. Exit status 77 reports a skip.
function(add_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB sources CONFIGURE_DEPENDS test_*.c)
  list(FILTER sources EXCLUDE REGEX "_${OTHER_SYSTEM}\\.c$")
  foreach(source ${sources})
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${source})
    if(${folder}/${name} IN_LIST left_out_tests)
      continue()
    endif()
    add_executable(test_${folder}_${name} ${source})
    target_link_libraries(test_${folder}_${name} PRIVATE support ${ARGN})
    add_test(NAME ${folder}/${name} COMMAND test_${folder}_${name})
    set_tests_properties(${folder}/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200)
  endforeach()
endfunction()

add_folders(. ${left_out_folders})

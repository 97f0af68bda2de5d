set(CURLFIELD_HAND_RECORDINGS "" CACHE PATH "The folder that holds open-hand.mp4 and thumb-up.jpg")

if(NOT TARGET hands)
  add_test(NAME hands/tracker COMMAND sh -c "echo The tracker was not built; exit 77")
  set_tests_properties(hands/tracker PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()

add_library(hand_fixtures STATIC fixtures.c)
target_link_libraries(hand_fixtures PUBLIC hands support)
target_compile_definitions(hand_fixtures PUBLIC RECORDINGS="${CURLFIELD_HAND_RECORDINGS}")
add_dependencies(hand_fixtures curlfield-hands)
add_tests(hand_fixtures)
add_dependencies(test_hands_viewer curlfield)

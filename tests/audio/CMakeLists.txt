set(CURLFIELD_MUSIC "" CACHE PATH "A folder of recordings with labelled beats and drums")

add_library(audio_fixtures STATIC score.c synth.c)
target_link_libraries(audio_fixtures PUBLIC audio support)
target_compile_definitions(audio_fixtures PUBLIC MUSIC="${CURLFIELD_MUSIC}")
add_tests(audio_fixtures output_fixtures)

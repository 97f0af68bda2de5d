// `-o -`, as ffmpeg reads it with no flags.
#include "output/program.h"

#define SCENE SMALL "--size 161x91 --duration 0.2 --fps 25 --background 3060c0 "

static void stream_to(const char *path, const char *arguments) {
    g_autoptr(GSubprocess) process = program_start(arguments);
    g_autoptr(GBytes) stream = NULL;
    assert_true(g_subprocess_communicate(process, NULL, NULL, &stream, NULL, NULL));
    assert_true(g_subprocess_get_successful(process));
    assert_true(g_file_set_contents(path, g_bytes_get_data(stream, NULL),
                                    (gssize)g_bytes_get_size(stream), NULL));
}

TEST(a_stream_has_the_frames_colours_and_rate_of_the_pictures) {
    stream_to("stream", SCENE "-o -");
    assert_folder_holds("stream");
    program_run(SCENE "-o exact%d.png");
    g_bytes_unref(output_of("ffmpeg -v error -i stream -start_number 0 -pix_fmt rgb24 got%%d.png"));
    assert_false(g_file_test("got5.png", G_FILE_TEST_EXISTS));
    g_auto(Image) exact = image_load("exact4.png", false), got = image_load("got4.png", false);
    for (int channel = 0; channel < 3; channel++)
        assert_near(image_at(&got, 160, 90)[channel], image_at(&exact, 160, 90)[channel], 3);
    assert_between(image_blurred_difference(&exact, &got, 2), 0, .03);
    g_autofree char *head = get_file("stream");
    assert_contains(head, " F25000:1000 ");
}

TEST(a_stream_without_a_length_ends_well_with_its_reader) {
    g_autoptr(GSubprocess) process = program_start(SMALL "-o -");
    GInputStream *stream = g_subprocess_get_stdout_pipe(process);
    assert_true(g_input_stream_skip(stream, 1000, NULL, NULL) > 0);
    g_input_stream_close(stream, NULL, NULL);
    assert_true(g_subprocess_wait_check(process, NULL, NULL));
    assert_fails(program_start("-o - --progress"), 2, "both need standard output");
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_stream_has_the_frames_colours_and_rate_of_the_pictures),
        IN_SCRATCH(a_stream_without_a_length_ends_well_with_its_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

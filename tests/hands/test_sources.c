// The tracker as a program: what it reads, what it refuses, and when it ends.
#include "hands/fixtures.h"
#include "hands/source.h"

#include <gio/gio.h>

#define PATTERN "ffmpeg -v error -y -f lavfi -i testsrc2=size=320x240:rate=10 "

static void assert_fails(const char *command, int status, const char *message) {
    g_autofree char *output = NULL;
    assert_int_equal(shell(command, &output), status);
    assert_contains(output, message);
    assert_string_equal(strchr(output, '\n'), "\n");
}

TEST(a_test_pattern_has_no_hand) {
    g_autofree char *output = NULL;
    assert_int_equal(shell(PATTERN "-t 2 pattern.mp4 && \"$tracker\" pattern.mp4", &output), 0);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int i = 0; i < 20; i++)
        g_string_append_printf(expected, "{\"time\": %.5f, \"hands\": []}\n", i / 10.);
    assert_string_equal(output, expected->str);
}

TEST(a_name_is_only_a_name) {
    g_autoptr(GArray) frames = frames_from(
        PATTERN "-frames:v 1 a.jpg && for name in '-i 50%d.jpg' 'concat:é|$(b).JPG' 7; do\n"
                "cp -- a.jpg \"$name\" && \"$tracker\" -- \"$name\" || exit; done");
    assert_int_equal(frames->len, 3);
}

TEST(each_failure_is_one_clear_line) {
    assert_fails("\"$tracker\"", 2, "name one SOURCE");
    assert_fails("\"$tracker\" absent.mp4", 1, "absent.mp4: No such file");
    assert_fails("\"$tracker\" .", 1, "Is a directory");
    assert_fails("echo words >a.mp4; \"$tracker\" a.mp4", 1, "a.mp4: this is no video");
    assert_fails("\"$tracker\" 9999", 1, "/dev/video9999: there is no such camera");
    assert_fails("\"$tracker\" /dev/null", 1, "not a camera");
    assert_fails("PATH=. \"$tracker\" a.mp4", 1, "install the package ffmpeg");
    assert_fails("CURLFIELD_MODELS=. \"$tracker\" a.mp4", 1, "run scripts/fetch-models");
    assert_fails("cp a.mp4 palm.tflite; CURLFIELD_MODELS=. \"$tracker\" a.mp4", 1, "not a Tensor");
}

TEST(a_busy_camera_is_named_as_such) {
    g_autoptr(GError) error = NULL;
    source_fail(&(VideoSource){SOURCE_CAMERA, "/dev/video0"},
                "/dev/video0: Device or resource busy\n", &error);
    assert_contains(error->message, "/dev/video0: the camera is busy");
}

TEST(what_ffmpeg_lacks_is_not_blamed_on_the_video) {
    g_autoptr(GError) error = NULL;
    source_fail(&(VideoSource){SOURCE_FILE, "a.mp4"}, "Unrecognized option 'new'.\nError\n",
                &error);
    assert_contains(error->message, "this ffmpeg cannot read it (Unrecognized option 'new'.)");
}

TEST(neither_a_url_nor_a_playlist_reaches_the_network) {
    g_autoptr(GSocket) server = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
    g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    assert_true(g_socket_bind(server, any_port, false, NULL) && g_socket_listen(server, NULL));
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(server, NULL);
    g_autofree char *url = g_strdup_printf(
        "http://127.0.0.1:%d/a.ts", g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
    g_setenv("url", url, true);
    assert_fails("\"$tracker\" $url", 2, "never read from a URL");
    assert_fails("printf '#EXTM3U\\n#EXT-X-TARGETDURATION:1\\n#EXTINF:1,\\n%s\\n#EXT-X-ENDLIST\\n' "
                 "$url >list.m3u8; \"$tracker\" list.m3u8",
                 1, "no video");
    assert_int_equal(g_socket_condition_check(server, G_IO_IN), 0);
}

// The frames come far faster than any processor can search them.
TEST(a_live_source_drops_frames_and_keeps_the_newest) {
    g_autoptr(GArray) frames =
        frames_from("ffmpeg -v error -f lavfi -i color=size=32x32:rate=100 -t 10 -f yuv4mpegpipe - "
                    "| \"$tracker\" /dev/stdin");
    assert_between(frames->len, 1, 500);
    assert_near(g_array_index(frames, HandFrame, frames->len - 1).time, 9.99, 1e-4);
}

// A stand-in for ffmpeg gives no picture, so no write can tell the tracker that its reader died.
// The pipe `alive` closes when the stand-in has gone too.
TEST(the_tracker_and_ffmpeg_end_with_a_killed_reader) {
    assert_int_equal(shell("printf '#!/bin/sh\\nexec sleep 600 3>alive' >ffmpeg\n"
                           "chmod +x ffmpeg; mkfifo alive lines\n"
                           "sleep 600 <lines & reader=$!\n"
                           "PATH=$PWD:$PATH \"$tracker\" ffmpeg >lines & exec 3<alive\n"
                           "{ kill -KILL $reader; wait; } 2>/dev/null\n"
                           "timeout 60 cat <&3",
                           NULL),
                     0);
}

int main(void) {
    require_models();
    enter_scratch_folder("sources");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_test_pattern_has_no_hand),
        cmocka_unit_test(a_name_is_only_a_name),
        cmocka_unit_test(each_failure_is_one_clear_line),
        cmocka_unit_test(a_busy_camera_is_named_as_such),
        cmocka_unit_test(what_ffmpeg_lacks_is_not_blamed_on_the_video),
        cmocka_unit_test(neither_a_url_nor_a_playlist_reaches_the_network),
        cmocka_unit_test(a_live_source_drops_frames_and_keeps_the_newest),
        cmocka_unit_test(the_tracker_and_ffmpeg_end_with_a_killed_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

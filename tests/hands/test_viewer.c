// From a video file, through the tracker and the gestures, to moved particles.
#include "hands/fixtures.h"

#include <cglm/mat4.h>

#define RUN "\"$viewer\" -n 5000 --size 320x180 --fps 25 --duration 1.4 --emitter ball --zoom 2 "

enum { PARTICLES = 5000, VERTEX_BYTES = 27 };

// In the clip the fingertip is here, from 0 to 1 across the picture.
static const float FINGER_X = 0.367f, FINGER_Y = 0.785f;

static void succeed(const char *command) {
    g_autofree char *output = NULL;
    if (shell(command, &output) != 0) fail_msg("%s", output);
}

// The particles of a .ply file that appear within a tenth of the frame's height of `x`, `y`.
static int count_near(const char *path, float x, float y) {
    g_autofree char *file = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(path, &file, &size, NULL));
    char *words = strchr(strstr(file, "view_projection"), ' ');
    mat4 view;
    for (int i = 0; i < 16; i++) view[i / 4][i % 4] = (float)g_ascii_strtod(words, &words);
    int count = 0;
    for (size_t at = size - PARTICLES * VERTEX_BYTES; at < size; at += VERTEX_BYTES) {
        vec4 place = {0, 0, 0, 1};
        memcpy(place, file + at, sizeof(vec3));
        glm_mat4_mulv(view, place, place);
        count += hypotf((0.5f + place[0] / place[3] / 2 - x) * 16 / 9,
                        0.5f - place[1] / place[3] / 2 - y) < 0.1f;
    }
    return count;
}

TEST(particles_gather_at_the_mirrored_fingertip_and_a_take_repeats_it) {
    succeed("ffmpeg -v error -ss 3.5 -i \"$video\" -t 1.5 -an clip.avi");
    succeed(RUN "-o plain.ply");
    succeed(RUN "--hands clip.avi --record hand.take -o hand.ply");
    int before = count_near("plain.ply", 1 - FINGER_X, FINGER_Y);
    assert_between(count_near("hand.ply", 1 - FINGER_X, FINGER_Y), 2 * before + 20, PARTICLES);
    assert_between(count_near("hand.ply", FINGER_X, FINGER_Y), 0,
                   count_near("plain.ply", FINGER_X, FINGER_Y) * 1.5 + 10);
    succeed(RUN "--replay hand.take -o replay.ply && cmp hand.ply replay.ply");
}

TEST(a_bad_source_fails_the_output_and_leaves_no_file) {
    g_autofree char *output = NULL;
    assert_int_equal(shell(RUN "--hands absent.mp4 -o bad.png", &output), 1);
    assert_contains(output, "absent.mp4: No such file");
    assert_false(g_file_test("bad.png", G_FILE_TEST_EXISTS));
}

int main(void) {
    require_recordings();
    enter_scratch_folder("viewer");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_gather_at_the_mirrored_fingertip_and_a_take_repeats_it),
        cmocka_unit_test(a_bad_source_fails_the_output_and_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

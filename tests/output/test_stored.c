// Files that earlier releases wrote keep their composition. Each picture in data/ was drawn by the
// release that wrote its file, with millions of particles at 320x180, and then halved.
#include "output/program.h"

static Image halved(const Image *image) {
    Image half = {.size = {image->size.width / 2, image->size.height / 2}};
    half.pixels = g_malloc0_n((size_t)half.size.width * (size_t)half.size.height, 4);
    for (int y = 0; y < half.size.height; y++) {
        for (int x = 0; x < half.size.width; x++) {
            for (int c = 0; c < 4; c++) {
                int sum = 2;
                for (int i = 0; i < 4; i++) sum += image_at(image, 2 * x + i % 2, 2 * y + i / 2)[c];
                image_at(&half, x, y)[c] = (uint8_t)(sum / 4);
            }
        }
    }
    return half;
}

static double difference_from(const char *picture, const char *arguments) {
    g_autofree char *all = g_strconcat(arguments, " -n 300k --size 320x180 -o now.png", NULL);
    program_run(all);
    g_auto(Image) then = image_load(picture, false), now = image_load("now.png", false);
    g_auto(Image) small = halved(&now);
    double difference = image_blurred_difference(&then, &small, 2.5);
    print_message("%s: %.3f\n", arguments, difference);
    return difference;
}

TEST(a_preset_of_version_1_keeps_its_composition) {
    const char *picture = DATA_DIR "/look-1.png";
    assert_between(difference_from(picture, "--preset '" DATA_DIR "/look-1.ini'"), 0, 0.12);
    assert_between(difference_from(picture, "--preset '" DATA_DIR "/look-1.ini' --seed 22"), 0.3,
                   INFINITY);
}

TEST(a_recording_of_version_1_keeps_its_drags) {
    const char *picture = DATA_DIR "/drags-1.png";
    assert_between(difference_from(picture, "--replay '" DATA_DIR "/drags-1.take'"), 0, 0.12);
    assert_between(
        difference_from(picture, "--replay '" DATA_DIR "/drags-1.take' --pointer-strength 0"), 0.3,
        INFINITY);
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_preset_of_version_1_keeps_its_composition),
        IN_SCRATCH(a_recording_of_version_1_keeps_its_drags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

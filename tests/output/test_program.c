// The curlfield program itself, as a script would call it.
#include "output/program.h"

#include "export/progress.h"

#include <signal.h>

TEST(failures_are_one_line_and_leave_nothing) {
    put_file("bad.take", "1 \033[2Jump\n");
    put_file("old.png", "older");
    put_file("broken.glsl", "vec3 field(vec3 p, float t) { return nothing; }");
    assert_fails(program_start("--partciles 5"), 2, "--particles");
    assert_fails(program_start("--scene fluid --text a -o a.png"), 2, "--scene shapes");
    assert_fails(program_start("--scene swarm old.png -o a.png"), 2, "--scene shapes");
    assert_fails(program_start("--replay bad.take -o a.png"), 1,
                 "bad.take, line 1: unknown event ' [2Jump'");
    // The output is refused before the count, and so before any work on the GPU.
    assert_fails(program_start("-n 900B -o 'no\nsuch/a.mp4'"), 1, "cannot write no such/a.mp4");
    assert_fails(program_start("-n 900B -o old.png"), 1, "particles");
    assert_fails(program_start(SMALL "--field broken.glsl -o a.webm"), 1, "broken.glsl");
    assert_folder_holds("bad.take broken.glsl old.png");
    g_autofree char *old = get_file("old.png");
    assert_string_equal(old, "older");
}

TEST(a_seed_or_a_recording_gives_the_same_picture) {
    put_file("typed.take", "0 pointer 0.2 0.5 attract\n0.1 orbit 0.1 0\n0.2 set palette ember\n"
                           "0.3 pointer 0.8 0.5 repel\n");
    program_run(SMALL "--seed 5 --speed 0.5 --save-preset look.ini");
    program_run("--size 160x90 --preset look.ini --replay typed.take --record again.take -o a.png");
    program_run("--size 160x90 --replay again.take -o b.png");
    program_run("--size 160x90 --replay again.take --seed 6 -o c.png");
    assert_true(files_match("a.png", "b.png"));
    assert_false(files_match("a.png", "c.png"));
}

TEST(the_benchmark_plays_a_take_and_reports_what_ran) {
    put_file("few.ini", "particles = 500\n");
    put_file("more.take", "0.05 set particles 700\n");
    g_autoptr(GBytes) printed = output_of(
        "'%s/curlfield' --benchmark --preset few.ini --replay more.take --size 64x36 --duration 0.1",
        BINARY_DIR);
    g_autofree char *json = g_strndup(g_bytes_get_data(printed, NULL), g_bytes_get_size(printed));
    assert_contains(json, "\"particles\": 700, \"size\": \"64x36\", \"scene\": \"flow\"");
    assert_contains(json, "\"frames\": 6,");
    assert_contains(json, "\"frame_ms_p99\": ");
    assert_contains(json, "\"develop\": ");
}

TEST(a_diagnosis_goes_on_past_what_does_not_work) {
    g_auto(Result) result = program_finish(program_start("--diagnose"));
    assert_int_equal(result.status, 0);
    assert_contains(result.output, "curlfield: " CURLFIELD_VERSION "\n");
    assert_contains(result.output, "ffmpeg: ffmpeg version");
    assert_contains(result.output, "  sprites: work\n  splats: work\n");
    assert_null(strstr(result.output, g_get_home_dir()));
}

TEST(a_cloud_holds_every_particle) {
    program_run("-n 1003 --duration 0.1 -o a.ply");
    g_autoptr(GBytes) file = bytes_of("a.ply");
    size_t length = 0;
    const char *header = g_bytes_get_data(file, &length);
    const char *vertices =
        g_strstr_len(header, (gssize)length, "end_header\n") + strlen("end_header\n");
    assert_non_null(g_strstr_len(header, vertices - header, "element vertex 1003\n"));
    assert_non_null(g_strstr_len(header, vertices - header, "comment view_projection"));
    assert_int_equal(header + length - vertices, 1003 * 27);
    double distance = 0, speed = 0;
    for (const char *vertex = vertices; vertex < header + length; vertex += 27) {
        float v[6];
        memcpy(v, vertex, sizeof v);
        distance += hypotf(v[0], hypotf(v[1], v[2])) / 1003;
        speed += hypotf(v[3], hypotf(v[4], v[5])) / 1003;
    }
    assert_between(distance, 0.1, 5);
    assert_between(speed, 0.01, 2);
}

TEST(alpha_over_the_background_is_the_opaque_picture) {
    program_run(SMALL "--background '#102030' -o opaque.png");
    program_run(SMALL "--background '#102030' --transparent -o clear.png");
    g_auto(Image) opaque = image_load("opaque.png", false);
    g_auto(Image) clear = image_load("clear.png", true);
    const double background[] = {0x10, 0x20, 0x30};
    int covered = 0, empty = 0;
    for (int i = 0; i < 160 * 90; i++) {
        double alpha = clear.pixels[i][3] / 255.;
        covered += alpha > 0.25;
        empty += alpha == 0;
        for (int c = 0; c < 3; c++)
            assert_near(clear.pixels[i][c] * alpha + background[c] * (1 - alpha),
                        opaque.pixels[i][c], 3);
    }
    assert_true(covered > 100 && empty > 100);
}

TEST(a_16_bit_png_is_the_same_picture_in_finer_steps) {
    static const char *const looks[] = {"", "--transparent"};
    for (int i = 0; i < 2; i++) {
        g_autofree char *look = g_strconcat("-n 20k --size 161x90 ", looks[i], NULL);
        g_autofree char *shallow = g_strconcat(look, " -o 8.png", NULL);
        g_autofree char *deep = g_strconcat(look, " --16-bit -o 16.png", NULL);
        program_run(shallow);
        program_run(deep);
        g_auto(Image) coarse = image_load("8.png", i);
        g_autoptr(GBytes) raw =
            output_of("ffmpeg -v error -i 16.png -f rawvideo -pix_fmt rgba64le -");
        const uint16_t *fine = g_bytes_get_data(raw, NULL);
        assert_int_equal(g_bytes_get_size(raw), 161 * 90 * 8);
        int between = 0;
        for (int at = 0; at < 161 * 90 * 4; at++) {
            if (coarse.pixels[at / 4][3])
                assert_near(fine[at] / 257., ((const uint8_t *)coarse.pixels)[at], 1.1);
            between += fine[at] % 257 != 0;
        }
        assert_between(between, 161 * 90, INFINITY);
    }
    assert_fails(program_start("--16-bit -o a.mp4"), 2, "--16-bit");
}

TEST(a_still_logo_has_the_soft_edge_of_its_true_coverage) {
    put_file("disc.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>"
                         "<circle cx='50' cy='50' r='48' fill='#e04020'/></svg>");
    program_run("disc.svg --dissolve 0 -n 2.5M --size 240x240 --transparent -o disc.png");
    g_auto(Image) image = image_load("disc.png", true);
    double area = 0, partly = 0;
    for (int i = 0; i < 240 * 240; i++) {
        area += image.pixels[i][3] / 255.;
        partly += image.pixels[i][3] > 25 && image.pixels[i][3] < 230;
    }
    // A circle crosses 8 r pixels, and covers about 60% of those by a tenth to nine tenths.
    assert_between(partly / (8 * sqrt(area / G_PI)), 0.35, 0.8);
    assert_int_equal(image_at(&image, 120, 120)[3], 255);
}

TEST(video_is_blurred_by_half_a_frame) {
    program_run(SMALL "--fps 4 --duration 0.5 -o %d.png");
    program_run(SMALL "--fps 4 --duration 0.25 -o sharp.png");
    program_run(SMALL "--fps 4 --duration 0.25 --motion-blur 0.125 -o blurred.png");
    assert_folder_holds("0.png 1.png blurred.png sharp.png");
    assert_true(files_match("1.png", "blurred.png"));
    assert_false(files_match("1.png", "sharp.png"));
}

TEST(a_4k_still_needs_no_display) {
    program_run("-n 20k --size 4k -o large.png");
    program_run("-n 20k --size 640x360 -o small.png");
    g_auto(Image) large = image_load("large.png", false);
    g_auto(Image) small = image_load("small.png", false);
    assert_true(size_equal(large.size, (Size){3840, 2160}));
    assert_near(image_mean(&large) / image_mean(&small), 1, 0.1);
}

static double difference(int first, int second) {
    g_autofree char *first_path = g_strdup_printf("%d.png", first);
    g_autofree char *second_path = g_strdup_printf("%d.png", second);
    g_auto(Image) a = image_load(first_path, false);
    g_auto(Image) b = image_load(second_path, false);
    return image_blurred_difference(&a, &b, 4);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void assert_loops(const char *arguments) {
    enum { FRAMES = 30 };
    g_autofree char *all =
        g_strconcat(SMALL "--loop --duration 2 --fps 15 -o %d.png ", arguments, NULL);
    program_run(all);
    assert_false(g_file_test("30.png", G_FILE_TEST_EXISTS));
    double steps[FRAMES - 1];
    for (int i = 0; i < FRAMES - 1; i++) steps[i] = difference(i, i + 1);
    qsort(steps, FRAMES - 1, sizeof *steps, by_value);
    // Nor may the last frame repeat the first.
    assert_between(difference(FRAMES - 1, 0) / steps[FRAMES / 2], 0.5, 1.2);
}

TEST(loops_have_no_seam) {
    assert_loops("--trails 0.2 --evolution 8");
    assert_loops("--text Hi");
    assert_loops("--scene swarm");
    put_file("a.take", "0.5 pointer 0.3 0.5 attract\n1.5 pointer 0.7 0.5 off\n");
    assert_loops("--replay a.take --wake 0");
    assert_loops("--replay a.take --air-grid 16");
}

static GSubprocess *interrupt_midway(const char *arguments, int signal_number) {
    GSubprocess *process = program_start(arguments);
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
    g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(lines), false);
    // A thousandth of the work is more frames than can be on their way to the disk.
    for (double part = 0, seconds_left = -1; part < 0.001 || seconds_left < 0;) {
        g_autofree char *line = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
        assert_true(line && progress_parse(line, &part, &seconds_left));
    }
    send_signal(process, signal_number);
    return process;
}

TEST(an_interrupt_says_what_was_kept) {
    put_file("a.mp4", "older");
    assert_fails(interrupt_midway(SMALL "--progress --duration 600 -o a.mp4", SIGINT), 1,
                 "a.mp4 is as it was");
    assert_folder_holds("a.mp4");
    assert_fails(interrupt_midway(SMALL "--progress --duration 600 -o %d.png", SIGTERM), 1,
                 " frames, 0.png to ");
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        assert_int_not_equal(*name, '.');
        if (!g_str_has_suffix(name, ".png")) continue;
        g_auto(Image) frame = image_load(name, false);
        assert_int_equal(frame.size.height, 90);
    }
}

int main(void) {
    use_scratch_home();
    g_unsetenv("DISPLAY");
    g_unsetenv("WAYLAND_DISPLAY");
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(failures_are_one_line_and_leave_nothing),
        IN_SCRATCH(a_seed_or_a_recording_gives_the_same_picture),
        IN_SCRATCH(a_diagnosis_goes_on_past_what_does_not_work),
        IN_SCRATCH(a_cloud_holds_every_particle),
        IN_SCRATCH(the_benchmark_plays_a_take_and_reports_what_ran),
        IN_SCRATCH(alpha_over_the_background_is_the_opaque_picture),
        IN_SCRATCH(a_16_bit_png_is_the_same_picture_in_finer_steps),
        IN_SCRATCH(a_still_logo_has_the_soft_edge_of_its_true_coverage),
        IN_SCRATCH(video_is_blurred_by_half_a_frame),
        IN_SCRATCH(a_4k_still_needs_no_display),
        IN_SCRATCH(loops_have_no_seam),
        IN_SCRATCH(an_interrupt_says_what_was_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "export/h264.h"
#include "output/fixtures.h"

#include "export/blend.h"
#include "export/progress.h"
#include "export/screenshot.h"

#include <glib/gstdio.h>
#include <signal.h>

enum { PATCH = 16, MIDDLE = PATCH / 2 };
static const uint8_t patches[][4] = {
    {255, 0, 0, 255},     {0, 255, 0, 255},   {0, 0, 255, 255},
    {255, 255, 255, 255}, {0, 0, 0, 255},     {3, 4, 10, 255},
    {128, 128, 128, 128}, {255, 138, 60, 64}, {25, 211, 240, 0},
};

// Odd sides, a row of patches above, and black below.
static Image make_chart(void) {
    Image chart = {.size = {PATCH * G_N_ELEMENTS(patches) + 1, 2 * PATCH + 1}};
    chart.pixels = g_malloc0_n((size_t)chart.size.width * (size_t)chart.size.height, 4);
    for (int y = 0; y < PATCH; y++)
        for (int x = 0; x < chart.size.width - 1; x++)
            memcpy(image_at(&chart, x, y), patches[x / PATCH], 4);
    return chart;
}

// Half is noise, which cannot be compressed.
static Image make_noise(Size size) {
    size_t bytes = (size_t)size.width * (size_t)size.height * 4;
    Image image = {.size = size, .pixels = g_malloc0(bytes)};
    Random random = {(uint64_t)size.width};
    for (size_t i = bytes / 2; i < bytes; i++)
        image.pixels[i / 4][i % 4] = (uint8_t)random_bits(&random);
    return image;
}

static GBytes *flip(const Image *image, int top, int rows) {
    GByteArray *pixels = g_byte_array_new();
    for (int y = top + rows - 1; y >= top; y--)
        g_byte_array_append(pixels, image_at(image, 0, y), (guint)image->size.width * 4);
    return g_byte_array_free_to_bytes(pixels);
}

// In up to three bands.
static bool add_image(Encoder *encoder, const Image *image, GError **error) {
    int rows = image->size.height / 3 + 1;
    for (int top = 0; top < image->size.height; top += rows) {
        Size size = {image->size.width, MIN(rows, image->size.height - top)};
        g_autoptr(GBytes) pixels = flip(image, top, size.height);
        if (!encoder->add(encoder, &(PixelRows){pixels, size, top, false}, error)) return false;
    }
    return true;
}

// The error's message, or NULL.
static char *encode(const char *path, const Image *image, int frames, bool has_alpha) {
    AtomicFiles files = {0};
    OutputFormat format = 0;
    assert_true(format_of_path(path, &format, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(Encoder) encoder = encoder_create(
        format, &(EncoderParams){path, &files, image->size, 25, .has_alpha = has_alpha}, &error);
    for (int i = 0; i < frames && !error; i++) add_image(encoder, image, &error);
    if (!error) encoder->finish(encoder, &error);
    return error ? g_strdup(error->message) : NULL;
}

static void assert_encodes(const char *path, const Image *image, int frames, bool has_alpha) {
    g_autofree char *message = encode(path, image, frames, has_alpha);
    assert_string_equal(message ? message : "", "");
}

static void assert_holds(const char *path, const Image *image, bool has_alpha) {
    g_auto(Image) read = image_load(path, has_alpha);
    assert_true(size_equal(read.size, image->size));
    for (int i = 0; i < read.size.width * read.size.height; i++)
        assert_memory_equal(read.pixels[i], image->pixels[i], 3 + has_alpha);
}

TEST(png_is_exact_and_tagged) {
    const Size sizes[] = {{1, 1}, {3, 700}, {1021, 401}, {16384, 14}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
        g_auto(Image) image = make_noise(sizes[i / 2]);
        assert_encodes("a.png", &image, 1, i % 2);
        assert_holds("a.png", &image, i % 2);
    }
    g_autofree char *file = get_file("a.png");
    assert_memory_equal(file + 37, "sRGB", 4);
    assert_folder_holds("a.png");
}

// Decoders forgive a wrong checksum at the end of the stream; zlib itself does not.
TEST(png_data_is_one_valid_zlib_stream) {
    g_auto(Image) image = make_noise((Size){1021, 401});
    assert_encodes("a.png", &image, 1, true);
    g_autoptr(GBytes) file = bytes_of("a.png");
    const uint8_t *at = (const uint8_t *)g_bytes_get_data(file, NULL) + 8;
    g_autoptr(GByteArray) stream = g_byte_array_new();
    for (guint length = 0; memcmp(at + 4, "IEND", 4) != 0; at += length + 12) {
        length = (guint)(at[1] << 16 | at[2] << 8 | at[3]);
        if (memcmp(at + 4, "IDAT", 4) == 0) g_byte_array_append(stream, at + 8, length);
    }
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    gsize room = (1021 * 4 + 1) * 401, read = 0, written = 0;
    g_autofree void *rows = g_malloc(room + 1);
    assert_int_equal(g_converter_convert(G_CONVERTER(zlib), stream->data, stream->len, rows,
                                         room + 1, G_CONVERTER_INPUT_AT_END, &read, &written, NULL),
                     G_CONVERTER_FINISHED);
    assert_int_equal(written, room);
}

TEST(frames_are_numbered_from_zero) {
    g_auto(Image) image = make_noise((Size){5, 4});
    assert_encodes("100%s-%03d%n.png", &image, 3, false);
    assert_folder_holds("100%s-000%n.png 100%s-001%n.png 100%s-002%n.png");
}

static void assert_video(const char *path, const char *decoder, bool has_alpha,
                         const char *description) {
    g_auto(Image) chart = make_chart();
    assert_encodes(path, &chart, 3, has_alpha);
    g_autoptr(GBytes) probed = output_of(
        "ffprobe -v error -of csv=p=0 -show_entries "
        "stream=codec_name,width,height,color_space,color_transfer,color_primaries 'file:%s'",
        path);
    g_autofree char *text = g_strndup(g_bytes_get_data(probed, NULL), g_bytes_get_size(probed));
    assert_contains(text, description);

    g_autoptr(GBytes) decoded =
        output_of("ffmpeg -v error %s -i 'file:%s' -sws_flags accurate_rnd+full_chroma_int "
                  "-vf format=rgba,crop=%d:%d:0:0 -f rawvideo -",
                  decoder, path, chart.size.width, chart.size.height);
    assert_int_equal(g_bytes_get_size(decoded), 3 * 4 * chart.size.width * chart.size.height);
    Image frame = {.size = chart.size, .pixels = (void *)g_bytes_get_data(decoded, NULL)};
    for (int i = 0; i < (int)G_N_ELEMENTS(patches); i++)
        for (int c = 0; c < 3 + has_alpha; c++)
            assert_near(image_at(&frame, i * PATCH + MIDDLE, MIDDLE)[c], patches[i][c], 3);
}

// The names would be an option, a protocol and a pattern to ffmpeg.
TEST(video_keeps_its_colours) {
    assert_video("-y.mp4", "", false, "h264,146,34,bt709,bt709,bt709");
    assert_video("pipe:1.webm", "-c:v libvpx-vp9", true, "vp9,145,33,bt709,bt709,bt709");
    assert_video("a%d.mov", "", true, "prores,145,33,bt709,bt709,bt709");
    assert_video("b; c.mov", "", false, "prores,145,33,bt709,bt709,bt709");
    assert_video("d.gif", "", false, "gif,145,33");
    assert_folder_holds("-y.mp4 a%d.mov b; c.mov d.gif pipe:1.webm");
}

static void assert_fails_harmlessly(const char *path, const char *cause) {
    put_file(path, "older");
    g_auto(Image) image = make_noise((Size){400, 300});
    g_autofree char *message = encode(path, &image, 4, false);
    assert_contains(message, path);
    assert_contains(message, cause);
    g_autofree char *content = get_file(path);
    assert_string_equal(content, "older");
}

TEST(a_failing_ffmpeg_costs_no_file) {
    static const char *const cases[][2] = {
        {"echo 'Unknown encoder' >&2; exit 1", "status 1: Unknown encoder"},
        {"head -c 1000 >/dev/null; kill -KILL $$", "ended by a signal"},
        {"exit 0", "before the video's end"},
        {"cat >/dev/null", "produced nothing"},
        {"yes 'No space left on device' | head -n 9999 >&2; cat >/dev/null; exit 1",
         "another disk"},
    };
    g_autofree char *usual = g_strdup(g_getenv("PATH"));
    g_autofree char *folder = g_canonicalize_filename("bin", NULL);
    g_setenv("PATH", folder, true);
    assert_fails_harmlessly("a.gif", "install ffmpeg");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_fake_ffmpeg(cases[i][0]);
        assert_fails_harmlessly("a.mp4", cases[i][1]);
    }
    g_setenv("PATH", usual, true);
    assert_folder_holds("a.gif a.mp4 bin");
}

static char *answer_for_mp4(Size size, double fps) {
    g_autoptr(GError) error = NULL;
    const char *options =
        h264_options(&(EncoderParams){.path = "a.mp4", .size = size, .fps = fps}, &error);
    return g_strdup(options ? options : error->message);
}

TEST(an_mp4_suits_its_encoder_and_stays_within_its_level) {
    static const struct {
        const char *encoders;
        Size size;
        double fps;
        const char *answer;
    } cases[] = {
        {"libopenh264 libx264", {7680, 4320}, 120, "-c:v libx264"},
        {"libx264", {10240, 5760}, 1, "up to about 8192x4352"},
        {"libx264", {7680, 4320}, 240, "up to 128 frames a second"},
        {"libopenh264 libx264rgb", {3840, 2160}, 60, "-c:v libopenh264"},
        {"libopenh264", {7680, 4320}, 30, "up to about 4096x2304"},
        {"h264_vaapi", {640, 360}, 30, "neither libx264 nor libopenh264"},
    };
    g_autofree char *usual = g_strdup(g_getenv("PATH"));
    g_autofree char *folder = g_canonicalize_filename("bin", NULL);
    g_setenv("PATH", folder, true);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script = g_strdup_printf("echo 'Encoders: %s '", cases[i].encoders);
        put_fake_ffmpeg(script);
        g_autofree char *answer = answer_for_mp4(cases[i].size, cases[i].fps);
        assert_contains(answer, cases[i].answer);
    }
    g_setenv("PATH", usual, true);
}

// A limit on the size of files stands in for a full disk.
TEST(a_full_disk_costs_no_file) {
    limit_file_size(20000);
    assert_fails_harmlessly("a.png", "File too large");
    assert_fails_harmlessly("a.mp4", "ffmpeg");
    limit_file_size(0);
    assert_folder_holds("a.mp4 a.png");
}

TEST(a_replaced_file_keeps_its_link_and_privacy) {
    put_file("real.png", "older");
    g_chmod("real.png", 0600);
    make_link("real.png", "link.png");
    g_auto(Image) image = make_noise((Size){5, 4});
    assert_encodes("link.png", &image, 1, true);
    assert_holds("real.png", &image, true);
    struct stat file;
    assert_int_equal(stat("real.png", &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
}

static double light_of(double code) {
    return pow((code / 255 + 0.055) / 1.055, 2.4);
}

TEST(blended_ends_dissolve_in_linear_light) {
    enum { FRAMES = 6, LEAD_IN = 3 };
    AtomicFiles files = {0};
    g_auto(Image) image = make_noise((Size){4, 7});
    EncoderParams params = {"%d.png", &files, image.size, .fps = 25};
    g_autoptr(Encoder) frames = encoder_create(FORMAT_FRAMES, &params, NULL);
    g_autoptr(Encoder) blend = blend_encoder_create(frames, &params, FRAMES, LEAD_IN, NULL);
    // Each row brightens by 20 a frame.
    for (int frame = 0; frame < LEAD_IN + FRAMES; frame++) {
        for (int y = 0; y < 7; y++)
            for (int x = 0; x < 4; x++)
                memcpy(image_at(&image, x, y),
                       (uint8_t[]){(uint8_t)(20 * frame + 10 * y + 20), 0, 0, 255}, 4);
        assert_true(add_image(blend, &image, NULL));
    }
    assert_true(blend->finish(blend, NULL));
    assert_folder_holds("0.png 1.png 2.png 3.png 4.png 5.png");
    g_auto(Image) first = image_load("0.png", false);
    g_auto(Image) halfway = image_load("4.png", false);
    for (int y = 0; y < 7; y++) {
        assert_int_equal(*image_at(&first, 1, y), 80 + 10 * y);
        assert_near(light_of(*image_at(&halfway, 1, y)),
                    (light_of(160 + 10 * y) + light_of(40 + 10 * y)) / 2, 0.004);
    }
}

static char *take_screenshot(Gpu *gpu, const Image *image) {
    Screenshot *screenshot = screenshot_begin(gpu, image->size);
    for (int top = 0; top < image->size.height; top += 5) {
        Texture band = texture_create(gpu, GL_RGBA8,
                                      (Size){image->size.width, MIN(5, image->size.height - top)});
        g_autoptr(GBytes) pixels = flip(image, top, band.size.height);
        texture_write(gpu, &band, GL_UNSIGNED_BYTE, g_bytes_get_data(pixels, NULL));
        screenshot_receive(screenshot, &band, top);
        texture_destroy(gpu, &band);
    }
    return screenshot_finish(screenshot, NULL);
}

TEST(screenshots_never_replace_each_other) {
    g_auto(Image) first = make_noise((Size){31, 48});
    g_auto(Image) second = make_chart();
    g_autofree char *first_path = take_screenshot(*state, &first);
    g_autofree char *second_path = take_screenshot(*state, &second);
    assert_contains_path(first_path, "/Pictures/curlfield-");
    assert_holds(first_path, &first, false);
    assert_holds(second_path, &second, false);
}

TEST(time_left_reads_well) {
    g_autofree char *minutes = progress_format_time(199.2);
    g_autofree char *hours = progress_format_time(7500);
    assert_string_equal(minutes, "3 min 20 s");
    assert_string_equal(hours, "2 h 5 min");
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(png_is_exact_and_tagged),
        IN_SCRATCH(png_data_is_one_valid_zlib_stream),
        IN_SCRATCH(frames_are_numbered_from_zero),
        IN_SCRATCH(video_keeps_its_colours),
        IN_SCRATCH(a_failing_ffmpeg_costs_no_file),
        IN_SCRATCH(an_mp4_suits_its_encoder_and_stays_within_its_level),
        IN_SCRATCH(a_full_disk_costs_no_file),
        IN_SCRATCH(a_replaced_file_keeps_its_link_and_privacy),
        IN_SCRATCH(blended_ends_dissolve_in_linear_light),
        IN_SCRATCH(screenshots_never_replace_each_other),
        IN_SCRATCH(time_left_reads_well),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}

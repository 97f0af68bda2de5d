#include "shape/picture_palette.h"
#include "shapes/fixtures.h"

#include <glib/gstdio.h>
#include <lcms2.h>
#include <stdio.h>
#include <sys/stat.h>

#include <jpeglib.h>

#define FILES SOURCE_DIR "/tests/shapes/files"

static Rgba quarter_of(const Picture *picture, int quarter) {
    Size size = picture->size;
    return picture->pixels[(quarter / 2 * 2 + 1) * size.height / 4 * size.width +
                           (quarter % 2 * 2 + 1) * size.width / 4];
}

static void assert_shows_quarters(const char *path, Size largest, Size expected) {
    g_auto(Loaded) loaded = loaded_from(load_picture(path, largest));
    assert_true(size_equal(loaded.picture.size, expected));
    for (int i = 0; i < 4; i++)
        assert_colour_near(quarter_of(&loaded.picture, i), quarter_colours[i], 4);
}

// `marker` is APP1 or, for inks, the ICC profile. Frees the pixels.
static char *scratch_jpeg(const char *name, Picture picture, J_COLOR_SPACE space,
                          const void *marker, unsigned marker_bytes) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = (unsigned)picture.size.width;
    jpeg.image_height = (unsigned)picture.size.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 98, true);
    jpeg_start_compress(&jpeg, true);
    if (space == JCS_CMYK)
        jpeg_write_icc_profile(&jpeg, marker, marker_bytes);
    else
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, marker, marker_bytes);
    for (size_t y = 0; y < jpeg.image_height; y++)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPROW)(picture.pixels + y * jpeg.image_width)},
                             1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    char *path = scratch_file(name, bytes, (gssize)size);
    free(bytes);
    g_free(picture.pixels);
    return path;
}

TEST(every_format_gives_srgb_and_is_refused_when_cut_off) {
    g_autoptr(GDir) folder = g_dir_open(FILES, 0, NULL);
    int files = 0;
    for (const char *name; (name = g_dir_read_name(folder)); files++) {
        print_message("%s\n", name);
        g_autofree char *path = g_build_filename(FILES, name, NULL), *bytes = NULL;
        assert_shows_quarters(path, (Size){64, 64}, (Size){64, 32});
        size_t size = 0;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_autofree char *cut = scratch_file(name, bytes, (gssize)size * 3 / 4);
        assert_refused(load_file(cut, 1), name, "cut off");
    }
    assert_int_equal(files, 14);
}

TEST(all_eight_orientations_come_upright) {
    // From the EXIF standard: the quarters of the upright picture, in the order they are stored.
    static const char *const stored[] = {"0123", "1032", "3210", "2301",
                                         "0213", "1302", "3120", "2031"};
    for (uint8_t orientation = 1; orientation <= 8; orientation++) {
        Size size = orientation <= 4 ? (Size){128, 64} : (Size){64, 128};
        Picture picture = quarters_picture(size);
        for (int i = 0; i < size.width * size.height; i++) {
            int quarter =
                2 * (i / size.width) / size.height * 2 + 2 * (i % size.width) / size.width;
            picture.pixels[i] = quarter_colours[stored[orientation - 1][quarter] - '0'];
        }
        uint8_t big[] = "Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0?\0\0";
        uint8_t little[] = "Exif\0\0II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0?\0\0\0";
        big[25] = little[24] = orientation;
        g_autofree char *path = scratch_jpeg("phone.JPG", picture, JCS_EXT_RGBA,
                                             orientation % 2 ? big : little, sizeof big);
        assert_shows_quarters(path, (Size){48, 1000}, (Size){48, 24});
    }
}

// A press whose inks are all grey: cyan takes 40 off the lightness, and black 60.
static int grey_press(const cmsUInt16Number inks[], cmsUInt16Number lab[],
                      void *context G_GNUC_UNUSED) {
    cmsFloat2LabEncoded(lab,
                        &(cmsCIELab){.L = fmax(100 - (40. * inks[0] + 60. * inks[3]) / 65535, 0)});
    return true;
}

TEST(inks_go_through_their_profile) {
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(profile, 4.3);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsPipeline *pipeline = cmsPipelineAlloc(NULL, 4, 3);
    cmsStage *table = cmsStageAllocCLut16bit(NULL, 2, 4, 3, NULL);
    cmsStageSampleCLut16bit(table, grey_press, NULL, 0);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 4, NULL));
    cmsPipelineInsertStage(pipeline, cmsAT_END, table);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    cmsWriteTag(profile, cmsSigAToB0Tag, pipeline);
    uint8_t bytes[4096];
    cmsUInt32Number size = sizeof bytes;
    assert_true(cmsSaveProfileToMem(profile, bytes, &size));
    cmsPipelineFree(pipeline);
    cmsCloseProfile(profile);

    Picture inks = quarters_picture((Size){16, 16});
    for (int i = 0; i < 256; i++) inks.pixels[i] = (Rgba){0, 255, 255, 255}; // full cyan, inverted
    g_autofree char *path = scratch_jpeg("press.jpg", inks, JCS_CMYK, bytes, size);
    g_auto(Loaded) loaded = loaded_from(load_picture(path, (Size){16, 16}));
    assert_colour_near(loaded.picture.pixels[0], (Rgba){145, 145, 145, 255}, 3); // L* = 60
}

TEST(a_fine_pattern_reduces_to_its_mean_light) {
    Picture stripes = quarters_picture((Size){400, 400});
    for (int i = 0; i < 400 * 400; i++)
        stripes.pixels[i] = i % 2 ? (Rgba){255, 255, 255, 255} : (Rgba){.alpha = 255};
    g_autofree char *path = scratch_png("stripes.png", stripes);
    g_auto(Loaded) loaded = loaded_from(load_file(path, 10000));
    assert_int_equal(loaded.shape.count, 10000);
    assert_false(loaded.shape.is_complete);
    for (int i = 0; i < 10000; i++)
        assert_colour_near(loaded.shape.colours[i], (Rgba){188, 188, 188, 255}, 1);
}

TEST(a_logo_has_sites_only_where_it_has_ink) {
    Picture logo = {{100, 100}, g_new0(Rgba, 100 * 100)};
    for (int y = 10; y < 30; y++) // an L, off the centre
        for (int x = 50; x < (y < 25 ? 55 : 90); x++) logo.pixels[y * 100 + x].alpha = 255;
    g_autofree char *path = scratch_png("logo.png", logo);
    g_auto(Loaded) loaded = loaded_from(load_file(path, 100000));
    const Shape *shape = &loaded.shape;
    assert_int_equal(shape->count, 15 * 5 + 5 * 40);
    assert_near(shape->extent[1], 0.5, 1e-6);
    assert_true(shape->is_complete);
    for (const Place *place = shape->places; place < shape->places + shape->count; place++)
        assert_true(coordinate_of(place->x) < -0.75 || coordinate_of(place->y) < -0.25);
}

TEST(bad_files_are_named_with_their_cause) {
    assert_refused(load_file("nowhere/missing.png", 1), "nowhere/missing.png", "no such file");
    assert_refused(load_file(FILES, 1), FILES, "folder");
    g_autofree char *empty = scratch_file("empty.jpg", "", 0);
    assert_refused(load_file(empty, 1), "empty.jpg", "is empty");
    g_autofree char *letter = scratch_file("%s letter.png", "Dear reader,\n", -1);
    assert_refused(load_file(letter, 1), "%s letter.png", "not a picture");
    g_autofree char *blank = scratch_png("blank.png", (Picture){{4, 4}, g_new0(Rgba, 16)});
    assert_refused(load_file(blank, 1), "blank.png", "nothing to see");
    g_autofree char *pipe = scratch_path("pipe.png");
    make_pipe(pipe);
    assert_refused(load_file(pipe, 1), "pipe.png", "a pipe");
}

TEST(a_huge_picture_is_refused_by_its_header) {
    g_autofree uint8_t *jpeg = NULL, *bmp = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(FILES "/cmyk.jpg", (char **)&jpeg, &size, NULL));
    size_t frame = 0;
    while (jpeg[frame] != 0xff || jpeg[frame + 1] != 0xc0) frame++;
    jpeg[frame + 5] = jpeg[frame + 7] = 0xf0;
    g_autofree char *huge_jpeg = scratch_file("huge.jpg", jpeg, (gssize)size);
    assert_refused(load_file(huge_jpeg, 1), "huge.jpg", "limit of 400 megapixels");

    assert_true(g_file_get_contents(FILES "/palette.bmp", (char **)&bmp, &size, NULL));
    bmp[19] = bmp[23] = 0x55;
    g_autofree char *huge_bmp = scratch_file("huge.bmp", bmp, (gssize)size);
    assert_refused(load_file(huge_bmp, 1), "huge.bmp", "limit of 400 megapixels");
}

TEST(a_load_reports_its_progress_and_can_be_stopped) {
    g_autofree char *path = scratch_png("large.png", quarters_picture((Size){1000, 1000}));
    load_cancel(load_file(path, 1000000));
    Load *load = load_file(path, 1000000);
    for (float before = 0; !load_is_done(load); g_usleep(200)) {
        float progress = load_progress(load);
        assert_between(progress, before, 1);
        before = progress;
    }
    assert_near(load_progress(load), 1, 0);
    g_auto(Loaded) loaded = loaded_from(load);
    assert_int_equal(loaded.shape.count, 1000000);
}

TEST(a_palette_holds_the_colours_from_dark_to_light) {
    g_auto(Loaded) loaded = loaded_from(load_palette_picture(FILES "/palette.png"));
    Colour colours[6];
    assert_int_equal(picture_palette(&loaded.picture, colours, 6), 4);
    const int order[] = {0, 2, 3, 1};
    for (int i = 0; i < 4; i++)
        assert_colour_near((Rgba){colours[i].red, colours[i].green, colours[i].blue, 255},
                           quarter_colours[order[i]], 0);
    assert_int_equal(picture_palette(&loaded.picture, colours, 2), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_srgb_and_is_refused_when_cut_off),
        cmocka_unit_test(all_eight_orientations_come_upright),
        cmocka_unit_test(inks_go_through_their_profile),
        cmocka_unit_test(a_fine_pattern_reduces_to_its_mean_light),
        cmocka_unit_test(a_logo_has_sites_only_where_it_has_ink),
        cmocka_unit_test(bad_files_are_named_with_their_cause),
        cmocka_unit_test(a_huge_picture_is_refused_by_its_header),
        cmocka_unit_test(a_load_reports_its_progress_and_can_be_stopped),
        cmocka_unit_test(a_palette_holds_the_colours_from_dark_to_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

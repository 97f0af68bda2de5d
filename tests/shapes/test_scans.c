// Gaussian splats and point clouds.
#include "shapes/model_files.h"

TEST(splats_stand_upright_and_count_by_size_and_opacity) {
    for (size_t i = 0; i < SPLAT_FILES; i++) {
        print_message("%s\n", splat_files[i].name);
        g_auto(Loaded) loaded = load_string(splat_files[i].name, splat_files[i].write());
        Region blue = region_of(&loaded.shape, BLUE), red = region_of(&loaded.shape, RED),
               green = region_of(&loaded.shape, GREEN);
        assert_null(loaded.warning);
        assert_near(blue.share + red.share + green.share, 1, 1e-9);
        assert_near(red.share / blue.share, 4, 0.3);
        assert_near(green.share / blue.share, 0.5, 0.05);
        assert_between(blue.centre[1], 0.8, 1);
        assert_between(red.centre[0], -1, -0.8);
        assert_between(green.centre[1], -1, -0.7);
        assert_near(green.spread[0] / green.spread[1], 4, 0.5);
    }
}

TEST(splats_are_framed_by_their_bulk) {
    GString *file = g_string_new(NULL);
    for (int i = 0; i < 1000; i++) {
        // Among a grid: strays that are opaque, a huge one, and many that cannot be seen.
        int row = i / 30;
        float far = i % 100 == 7 ? (float)i : 0, size = i == 500 ? 900 : 0.3f;
        bool is_clear = i >= 900;
        APPEND(file, float, (float)(i % 30) + far, (float)row, is_clear ? 20 : -far, size, size,
               size);
        APPEND(file, uint8_t, 0, 255, 0, is_clear ? 1 : 255, 255, 128, 128, 128);
    }
    g_auto(Loaded) loaded = load_string("strays.splat", file);
    assert_near(loaded.shape.extent[1], 1, 0.01);
    assert_between(loaded.shape.extent[2], 0, 0.05);
    assert_near(region_of(&loaded.shape, GREEN).spread[0], 1 / sqrt(3), 0.02);
}

TEST(clouds_keep_their_colours_and_centimetres_at_survey_coordinates) {
    for (size_t i = 0; i < CLOUD_FILES; i++) {
        print_message("%s\n", cloud_files[i].name);
        g_auto(Loaded) loaded = load_string(cloud_files[i].name, cloud_files[i].write());
        assert_null(loaded.warning);
        assert_int_equal(loaded.shape.form, SHAPE_CLOUD);
        assert_int_equal(loaded.shape.count, 3);
        const double expected[3][2] = {{-1, -0.5}, {1, -0.5}, {-1, 0.5}};
        for (int point = 0; point < 3; point++) {
            Region region = region_of(&loaded.shape, (Rgba[]){RED, GREEN, BLUE}[point]);
            for (int axis = 0; axis < 2; axis++)
                assert_near(region.centre[axis], expected[point][axis], 1e-4);
        }
    }
}

TEST(a_scan_that_is_cut_off_is_refused) {
    for (size_t i = 0; i < SPLAT_FILES + CLOUD_FILES; i++) {
        const ScanFile *scan = i < SPLAT_FILES ? &splat_files[i] : &cloud_files[i - SPLAT_FILES];
        if (g_ascii_strcasecmp(strchr(scan->name, '.'), ".xyz") == 0) continue; // states no length
        GString *file = scan->write();
        g_autofree char *path = scratch_string(scan->name, g_string_truncate(file, file->len - 22));
        assert_refused(load_file(path, 1), scan->name, "cut off");
    }
}

TEST(any_axis_can_be_up_and_none_mirrors_the_model) {
    // The ends of the axes X, Y and Z, and their opposites.
    g_autofree char *path = scratch_file(
        "axes.xyz",
        "1 0 0 255 0 0\n0 1 0 0 255 0\n0 0 1 0 0 255\n-1 0 0 9 9 9\n0 -1 0 9 9 9\n0 0 -1 9 9 9\n",
        -1);
    for (UpAxis up = UP_X; up <= UP_MINUS_Z; up++) {
        g_auto(Loaded) loaded = loaded_from(load_shape(&(ShapeRequest){.text = path, .up = up}));
        Region ends[] = {region_of(&loaded.shape, RED), region_of(&loaded.shape, GREEN),
                         region_of(&loaded.shape, BLUE)};
        assert_near(ends[(up - UP_X) % 3].centre[1], up < UP_MINUS_X ? 1 : -1, 1e-4);
        const double *x = ends[0].centre, *y = ends[1].centre;
        for (int k = 0; k < 3; k++)
            assert_near(x[(k + 1) % 3] * y[(k + 2) % 3] - x[(k + 2) % 3] * y[(k + 1) % 3],
                        ends[2].centre[k], 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splats_stand_upright_and_count_by_size_and_opacity),
        cmocka_unit_test(splats_are_framed_by_their_bulk),
        cmocka_unit_test(clouds_keep_their_colours_and_centimetres_at_survey_coordinates),
        cmocka_unit_test(a_scan_that_is_cut_off_is_refused),
        cmocka_unit_test(any_axis_can_be_up_and_none_mirrors_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

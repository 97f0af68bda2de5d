// Light, lens, media and presets, as they show in the picture.
#include "settings/preset.h"
#include "support/rig.h"

// One particle that stays where it is placed.
#define LONE                                                                                       \
    "scene=swarm marks=dots particles=1 swarm-speed=0 swarm-easing=5 swarm-scale=2.5 palette=white bloom=0 drift=0 intensity=0.05 "

typedef struct {
    double sum, x, y, width, height; // centre and standard deviations, in pixels
} Blob;

static Blob blob_in(const Image *image) {
    Blob blob = {0};
    for (int y = 0; y < image->size.height; y++) {
        for (int x = 0; x < image->size.width; x++) {
            double level = image->pixels[y * image->size.width + x][1], across = x + 0.5,
                   down = y + 0.5;
            blob = (Blob){blob.sum + level, blob.x + level * across, blob.y + level * down,
                          blob.width + level * across * across, blob.height + level * down * down};
        }
    }
    if (blob.sum == 0) return blob;
    double x = blob.x / blob.sum, y = blob.y / blob.sum;
    return (Blob){blob.sum, x, y, sqrt(blob.width / blob.sum - x * x),
                  sqrt(blob.height / blob.sum - y * y)};
}

static Blob blob_of(Rig *rig, ParticleRecord particle) {
    rig_place(rig, &particle, 1);
    g_auto(Image) image = rig_draw(rig, 0);
    return blob_in(&image);
}

TEST(a_sprite_is_round_where_it_projects_and_sized_by_perspective) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, LONE "particle-size=16");
    ParticleRecord particle = {.position = {0.4f, -0.3f, 0}};
    Blob far = blob_of(&rig, particle);
    double pixel[2];
    rig_project(&rig, particle.position, pixel);
    assert_near(far.x, pixel[0], 0.1);
    assert_near(far.y, pixel[1], 0.1);
    assert_near(far.width / far.height, 1, 0.03);
    particle.position[2] = 1;
    assert_near(blob_of(&rig, particle).width / far.width, 4. / 3, 0.05);
}

TEST(a_large_sprite_slides_off_the_edge_and_through_the_camera) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, LONE "particle-size=16");
    double whole = blob_of(&rig, (ParticleRecord){0}).sum, last = whole;
    for (int step = 0; step < 40; step++) {
        double sum =
            blob_of(&rig, (ParticleRecord){.position = {0, 0.9f + 0.005f * (float)step}}).sum;
        assert_between(last - sum, -0.03 * whole, 0.12 * whole);
        last = sum;
    }
    assert_near(last, 0, 0);
    for (int step = 0; step < 60; step++) {
        float z = 2.5f + 0.05f * (float)step;
        assert_between(blob_of(&rig, (ParticleRecord){.position = {0, 0, z}}).sum, 0,
                       z > 3.5f ? 0 : 3 * whole);
    }
}

TEST(the_lens_blurs_off_the_focus_and_the_shutter_along_the_motion) {
    g_auto(Rig) rig =
        rig_open((EngineParams){.gpu = *state, .size = {640, 360}}, LONE "particle-size=6");
    ParticleRecord particle = {.position = {0, 0, 1}, .velocity = {0.6f}};
    Blob sharp = blob_of(&rig, particle);
    rig_set(&rig, "depth-of-field=1");
    assert_between(blob_of(&rig, particle).height / sharp.height, 1.8, 2.8);
    rig_set(&rig, "focus=1");
    assert_near(blob_of(&rig, particle).height / sharp.height, 1, 0.02);
    rig_set(&rig, "motion-blur=0.1");
    Blob streak = blob_of(&rig, particle);
    assert_near(sharp.x - streak.x, 0.6 * 0.1 * 240 / 2, 0.3);
    assert_between(streak.width / streak.height, 2, 4);
}

TEST(trails_linger_survive_a_paused_resize_and_fade_to_true_black) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state, .size = {160, 90}},
                               LONE "particle-size=16 intensity=5 trails=0.1 bloom=1");
    double lit = blob_of(&rig, (ParticleRecord){0}).sum;
    rig_place(&rig, &(ParticleRecord){.position = {3.4f}}, 1);
    g_auto(Image) next = rig_draw(&rig, 1. / 30);
    assert_between(blob_in(&next).sum, 0.5 * lit, lit);
    g_auto(Image) paused = rig_draw(&rig, 0);
    assert_int_equal(image_largest_difference(&next, &paused), 0);
    g_auto(Image) larger = rig_frame(&rig, (FrameParams){.size = {320, 180}});
    assert_near(image_mean(&larger) / image_mean(&next), 1, 0.25);
    for (int frame = 0; frame < 45; frame++) {
        g_auto(Image) image = rig_draw(&rig, 1. / 30);
        if (frame == 44) assert_near(image_mean(&image), 0, 0);
    }
}

TEST(a_dark_gradient_is_dithered) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state, .size = {1280, 360}},
                               LONE "particles=2000 particle-size=16 intensity=1 bloom=2");
    g_autofree ParticleRecord *heap = g_new0(ParticleRecord, 2000);
    rig_place(&rig, heap, 2000);
    g_auto(Image) image = rig_draw(&rig, 0);
    // Without dither, the halo would only ever darken away from its centre.
    int rises = 0;
    for (int y = 150; y < 210; y++)
        for (int x = 645; x < 1279; x++)
            rises += image.pixels[y * 1280 + x + 1][1] > image.pixels[y * 1280 + x][1];
    assert_between(rises, 100, INFINITY);
}

TEST(smoke_is_bright_on_the_side_of_the_light) {
    for (int side = -1; side <= 1; side += 2) {
        g_autofree char *text = g_strdup_printf(
            "particles=60k emitter=ball speed=0 dust=0 palette=white medium=smoke shadow=1 light-height=0 light-angle=%d",
            side * 90);
        g_auto(Image) image = first_frame(*state, (Size){320, 180}, text);
        assert_between((blob_in(&image).x - 160) * side, 6, 60);
    }
}

TEST(smoke_and_solids_hide_what_is_behind_them) {
    static const char *const looks[] = {"medium=smoke intensity=3", "solid=cube",
                                        "solid=tetrahedron"};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        // By position, the ball is red toward the camera and blue behind.
        g_autofree char *text = g_strconcat(
            "particles=30k emitter=ball speed=0 dust=0 drift=0 colour-by=position palette=#00f,#00f,#f00,#f00 yaw=64 pitch=31 ",
            looks[i], NULL);
        g_auto(Image) image = first_frame(*state, (Size){320, 180}, text);
        double red = 0, blue = 0;
        for (int x = 140; x < 180; x++)
            red += image.pixels[90 * 320 + x][0], blue += image.pixels[90 * 320 + x][2];
        assert_between(red / (blue + 1), 2, INFINITY);
    }
}

TEST(ink_darkens_paper_and_leaves_the_rest_exact) {
    g_auto(Image) image =
        first_frame(*state, (Size){320, 180},
                    "particles=20k emitter=ring emitter-size=0.5 life=1 dust=0 background=#fffaf0");
    assert_memory_equal(image.pixels[0], ((uint8_t[]){255, 250, 240, 255}), 4);
    assert_between(image_mean(&image), 150, 245);
}

TEST(every_preset_is_a_picture_of_its_own) {
    g_auto(GStrv) names = preset_built_in_names();
    Image images[16] = {0};
    assert_between(g_strv_length(names), 8, 16);
    g_auto(Rig) rig =
        rig_open((EngineParams){.gpu = *state, .size = {240, 135}}, "particles=10k air-grid=24");
    for (int i = 0; names[i]; i++) {
        SettingsPatch preset;
        Settings settings = settings_of("particles=10k");
        assert_true(preset_load(names[i], &preset, NULL));
        SettingsPatch look = preset_look(&preset);
        settings_patch(&settings, &look);
        rig_send(&rig, (Event){.kind = EVENT_SET, .patch = &look});
        rig_send(&rig, (Event){.kind = EVENT_RESET});
        images[i] = rig_draw(&rig, 0);
        Colour back = settings.background;
        assert_between(fabs(image_mean(&images[i]) - (back.red + back.green + back.blue) / 3.), 10,
                       140);
        for (int other = 0; other < i; other++)
            assert_between(image_blurred_difference(&images[i], &images[other], 2), 0.3, INFINITY);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++) image_destroy(&images[i]);
}

TEST(a_fade_starts_on_the_old_picture_and_ends_on_the_new) {
    g_auto(Rig) rig =
        rig_open((EngineParams){.gpu = *state}, LONE "background=#c8c8c8 medium=glow");
    g_free(rig_draw(&rig, 0).pixels);
    rig_send(&rig, (Event){.kind = EVENT_FADE, .x = 1});
    rig_set(&rig, "background=black");
    for (int quarter = 1; quarter <= 4; quarter++) {
        g_auto(Image) image = rig_draw(&rig, 0.25);
        double left = 1 - quarter / 4.;
        assert_near(image_mean(&image), 200 * left * left * (3 - 2 * left), 1);
    }
}

TEST(a_look_that_fades_in_is_already_formed) {
    g_auto(Rig) changed = rig_open((EngineParams){.gpu = *state}, "particles=5k");
    g_auto(Rig) ring = rig_open((EngineParams){.gpu = *state}, "particles=5k emitter=ring");
    rig_send(&changed, (Event){.kind = EVENT_FADE, .x = 1});
    rig_set(&changed, "emitter=ring");
    g_auto(Image) shown = rig_draw(&changed, 0);
    g_auto(Image) expected = rig_draw(&ring, 0);
    assert_int_equal(image_largest_difference(&shown, &expected), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_is_round_where_it_projects_and_sized_by_perspective),
        cmocka_unit_test(a_large_sprite_slides_off_the_edge_and_through_the_camera),
        cmocka_unit_test(the_lens_blurs_off_the_focus_and_the_shutter_along_the_motion),
        cmocka_unit_test(trails_linger_survive_a_paused_resize_and_fade_to_true_black),
        cmocka_unit_test(a_dark_gradient_is_dithered),
        cmocka_unit_test(smoke_is_bright_on_the_side_of_the_light),
        cmocka_unit_test(smoke_and_solids_hide_what_is_behind_them),
        cmocka_unit_test(ink_darkens_paper_and_leaves_the_rest_exact),
        cmocka_unit_test(every_preset_is_a_picture_of_its_own),
        cmocka_unit_test(a_fade_starts_on_the_old_picture_and_ends_on_the_new),
        cmocka_unit_test(a_look_that_fades_in_is_already_formed),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}

// Light on the film: how much arrives, and that every way of drawing gives one picture.
#include "render/splats.h"
#include "support/rig.h"

static const Size wide = {960, 540};

TEST(sprites_and_splats_give_one_picture) {
    // 8 pixels of 1080 are 4 of 540.
    static const char *const looks[] = {
        "particles=100k", "particles=400k",
        "particles=150k life=3 shadow=1 depth-of-field=0.1 motion-blur=0.05 size-variation=0.5 trails=0.1",
        "particles=150k life=3 medium=smoke shadow=1", "particles=150k life=3 background=white"};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state, .size = wide}, looks[i]);
        rig_set(&rig, "renderer=sprites");
        g_auto(Image) sprites = rig_draw(&rig, 0);
        rig_set(&rig, "renderer=splat");
        g_auto(Image) splats = rig_draw(&rig, 0);
        assert_between(image_mean(&sprites), 10, 240);
        assert_between(image_blurred_difference(&sprites, &splats, 4), 0, 0.05);
    }
}

TEST(brightness_holds_across_counts_and_sizes) {
    g_auto(Rig) rig =
        rig_open((EngineParams){.gpu = *state, .size = wide}, "particles=100k renderer=splat");
    g_auto(Image) few = rig_draw(&rig, 0);
    double mean = image_mean(&few);
    static const Size sizes[] = {{320, 180}, {1920, 1080}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_auto(Image) image = rig_frame(&rig, (FrameParams){.size = sizes[i]});
        assert_near(image_mean(&image), mean, 0.06 * mean);
    }
    // The scene does not restart with the count, either.
    rig_set(&rig, "particles=2M");
    g_auto(Image) many = rig_draw(&rig, 0);
    assert_near(image_mean(&many), mean, 0.06 * mean);
    assert_between(image_blurred_difference(&many, &few, 6), 0, 0.1);
}

// The sum of an accumulator's coverage, in particles at the origin's depth, and its largest count.
static double splatted_weight(Rig *rig, uint32_t *largest) {
    Gpu *gpu = rig->params.gpu;
    Size size = rig->params.size;
    Marks marks = marks_plan(engine_job(rig->engine), engine_settings(rig->engine),
                             &(DrawStyle){.finish = FINISH_INK,
                                          .area = 1,
                                          .is_spread = engine_settings(rig->engine)->dust > 0.1f},
                             (Band){size, 0, size.height}, (Framing){0}, 0);
    Film film = {0};
    splats_draw(marks, &film, false);
    g_autofree uint32_t *counts = g_malloc(film.accumulator.bytes);
    buffer_read(gpu, &film.accumulator, 0, film.accumulator.bytes, counts);
    double sum = 0;
    *largest = 0;
    for (size_t i = 3; i < film.accumulator.bytes / sizeof *counts; i += 4) {
        sum += counts[i];
        *largest = MAX(*largest, counts[i]);
    }
    sum *= film.scale / marks.scale / marks.params.gain;
    film_destroy(&film, gpu);
    return sum;
}

TEST(the_film_weighs_what_the_visible_particles_do_pooled_or_not) {
    enum { COUNT = 250003 };
    Gpu *gpu = *state;
    // No pool, a small one, a large one, and one for particles that have spread.
    static const Size sizes[] = {{320, 180}, {320, 180}, {64, 36}, {320, 180}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_auto(Rig) rig =
            rig_open((EngineParams){.gpu = gpu, .size = sizes[i]},
                     i < 3 ? "particles=250003 life=3" : "particles=250003 life=3 dust=0.5");
        g_autofree ParticleRecord *particles = rig_particles(&rig);
        double expected = 0, visible = 0;
        for (const ParticleRecord *particle = particles; particle < particles + COUNT; particle++) {
            double pixel[2], nearness = 4 / (4 - particle->position[2]);
            rig_project(&rig, particle->position, pixel);
            if (pixel[0] < 0 || pixel[1] < 0 || pixel[0] >= sizes[i].width ||
                pixel[1] >= sizes[i].height)
                continue;
            expected += particle->colour[3] / 255. * fmin(nearness * nearness, NEAREST_GAIN);
            visible++;
        }
        assert_between(visible / COUNT, 0.8, 1);
        const GpuTuning *tuning = gpu->tuning;
        gpu->tuning = i == 0 ? &software_tuning : &hardware_tuning;
        uint32_t largest = 0;
        assert_near(splatted_weight(&rig, &largest) / expected, 1, 0.004);
        gpu->tuning = tuning;
    }
}

TEST(a_cloud_crushed_into_one_pixel_does_not_wrap) {
    enum { COUNT = 3 << 20 };
    Gpu *gpu = *state;
    size_t block = gpu->largest_block;
    gpu->largest_block = (size_t)COUNT / 3 * PARTICLE_BYTES;
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = gpu, .size = {33, 33}},
                               "scene=swarm particles=3145728 palette=white drift=0");
    g_autofree ParticleRecord *particles = g_new0(ParticleRecord, COUNT);
    for (size_t i = 0; i < COUNT; i++) particles[i].position[2] = 1.6f; // as bright as a mark gets
    rig_place(&rig, particles, COUNT);
    uint32_t largest = 0;
    splatted_weight(&rig, &largest);
    assert_between(largest, gpu->tuning->pools_splats ? 10. * COUNT : 1.5e9,
                   UINT32_MAX); // pools have few levels
    g_auto(Image) image = rig_frame(&rig, (FrameParams){.renderer = RENDERER_SPLAT});
    for (int c = 0; c < 3; c++) assert_between(image.pixels[16 * 33 + 16][c], 254, 255);
    gpu->largest_block = block;
}

TEST(the_paths_for_gpus_give_the_same_picture) {
    Gpu *gpu = *state;
    const char *look = "particles=300k life=2 renderer=splat";
    Image images[2];
    for (int i = 0; i < 2; i++) {
        gpu->tuning = gpu->tuning == &software_tuning ? &hardware_tuning : &software_tuning;
        gpu_choose_compute(gpu, true);
        g_auto(Rig) rig = rig_open((EngineParams){.gpu = gpu}, look);
        images[i] = rig_draw(&rig, 1. / 30);
    }
    assert_between(image_blurred_difference(&images[0], &images[1], 1), 0, 0.02);
    image_destroy(&images[0]);
    image_destroy(&images[1]);
}

TEST(the_same_seed_gives_the_same_bytes_and_another_does_not) {
    static const char *const runs[] = {"renderer=splat", "renderer=splat", "renderer=splat seed=2",
                                       "", ""};
    Image images[G_N_ELEMENTS(runs)];
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autofree char *text = g_strconcat("particles=20k ", runs[i], NULL);
        g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, text);
        rig_run(&rig, 0.2, 60);
        images[i] = rig_draw(&rig, 1. / 60);
    }
    assert_int_equal(image_largest_difference(&images[0], &images[1]), 0);
    assert_int_equal(image_largest_difference(&images[3], &images[4]), 0);
    assert_between(image_blurred_difference(&images[0], &images[2], 2), 0.3, INFINITY);
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) image_destroy(&images[i]);
}

TEST(a_frame_in_bands_is_the_frame_whole) {
    Gpu *gpu = *state;
    static const char *const looks[] = {"renderer=sprites", "renderer=splat",
                                        "renderer=splat trails=0.1", "solid=cube"};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        g_autofree char *text = g_strconcat("particles=40k solid-count=2k life=2 ", looks[i], NULL);
        Image images[2];
        for (int in_bands = 0; in_bands < 2; in_bands++) {
            g_auto(Rig) rig = rig_open((EngineParams){.gpu = gpu, .size = {481, 271}}, text);
            size_t block = gpu->largest_block;
            if (in_bands) gpu->largest_block = 500 * 70 * 16;
            g_free(rig_draw(&rig, 0.1).pixels);
            images[in_bands] = rig_draw(&rig, 0.1);
            gpu->largest_block = block;
        }
        assert_between(image_blurred_difference(&images[0], &images[1], 0.5), 0, 0.04);
        image_destroy(&images[0]);
        image_destroy(&images[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_and_splats_give_one_picture),
        cmocka_unit_test(brightness_holds_across_counts_and_sizes),
        cmocka_unit_test(the_film_weighs_what_the_visible_particles_do_pooled_or_not),
        cmocka_unit_test(a_cloud_crushed_into_one_pixel_does_not_wrap),
        cmocka_unit_test(the_paths_for_gpus_give_the_same_picture),
        cmocka_unit_test(the_same_seed_gives_the_same_bytes_and_another_does_not),
        cmocka_unit_test(a_frame_in_bands_is_the_frame_whole),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}

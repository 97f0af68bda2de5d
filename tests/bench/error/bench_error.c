// usage: bench_error PRESET [SETTINGS [SECONDS [WIDTH HEIGHT]]]
// Prints one Markdown row: a preset's error at each count, against the same frame at 100M.
// SETTINGS are as in "seed=3 zoom=2". From half of SECONDS on, a pointer drags across the frame.
#include "settings/preset.h"
#include "support/rig.h"

#include <stdio.h>

static const char *const counts[] = {
    "particles=100k", "particles=300k",  "particles=1M", "particles=1M renderer=splat",
    "particles=2M",   "particles=2.01M", "particles=4M", "particles=16M",
    "particles=50M"};

static Image last_frame(EngineParams params, Settings settings, const char *count, double seconds) {
    SettingsPatch patch = patch_of(count);
    settings_patch(&settings, &patch);
    params.settings = &settings;
    g_autoptr(GError) error = NULL;
    g_auto(Rig) rig = {params, engine_create(&params, &error)};
    assert_no_error(error);
    int frames = (int)(seconds * 60);
    for (int frame = 0; frame < frames; frame++) {
        double part = 2. * frame / frames - 1;
        if (part >= 0) rig_point(&rig, POINTER_ATTRACT, 0.3 + 0.4 * part, 0.6 - 0.2 * part);
        rig_run(&rig, 1. / 60, 60);
    }
    return rig_draw(&rig, 0);
}

int main(int argc, char **argv) {
    SettingsPatch preset = {0}, extra = patch_of(argc > 2 ? argv[2] : "");
    void *gpu = NULL;
    if (argc < 2 || !preset_load(argv[1], &preset, NULL) || gpu_setup(&gpu) != 0) {
        g_printerr("usage: bench_error PRESET [SETTINGS [SECONDS [WIDTH HEIGHT]]]\n");
        return 2;
    }
    Settings settings = settings_default();
    settings_patch(&settings, &preset);
    settings_patch(&settings, &extra);
    double seconds = argc > 3 ? g_ascii_strtod(argv[3], NULL) : 0;
    EngineParams params = {.gpu = gpu, .size = {1920, 1080}};
    if (argc > 5)
        params.size = (Size){(int)strtol(argv[4], NULL, 10), (int)strtol(argv[5], NULL, 10)};

    g_auto(Image) reference = last_frame(params, settings, "particles=100M", seconds);
    printf("| `%s` |", argv[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_auto(Image) image = last_frame(params, settings, counts[i], seconds);
        printf(" %.1f |", image_error(&reference, &image, settings.background));
    }
    printf("\n");
    return gpu_teardown(&gpu);
}

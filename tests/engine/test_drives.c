// What signals do to settings and particles, and that it never flashes.
#include "engine/drive.h"
#include "output/program.h"
#include "settings/preset.h"
#include "support/flashes.h"

enum { FPS = 30, COUNT = 2000 };

static const Size SIZE = {48, 32};

static Rig open_driven(Gpu *gpu, const char *settings, const char *drives) {
    Rig rig = rig_open((EngineParams){.gpu = gpu, .size = SIZE}, settings);
    SettingsPatch patch = {0};
    assert_true(patch_parse(&patch, SETTING_drive, drives, NULL));
    rig_send(&rig, (Event){.kind = EVENT_SET, .patch = &patch});
    return rig;
}

static void hear(Rig *rig, Signals signals) {
    rig_send(rig, (Event){.kind = EVENT_SIGNALS, .signals = signals_pack(signals)});
    rig_run(rig, 1. / FPS, FPS);
}

TEST(a_drive_adds_a_share_of_the_sliders_travel) {
    g_auto(Rig) rig = open_driven(
        *state, "particles=100 flash-limit=off wind=0.5 intensity=1 bloom=1.5",
        "wind bass -0.25; wind mid 0,5; intensity bass 0.5; bloom mid 1; lift wave 0.25");
    hear(&rig, (Signals){{[SIGNAL_BASS] = 1, [SIGNAL_MID] = .3F}});
    const Settings *now = engine_frame_settings(rig.engine);
    assert_near(now->wind, .5 + 4 * (-.25 + .5 * .3), 1e-5);
    assert_near(now->intensity, sqrt(20 / .05), 1e-3); // half the way, by ratios
    assert_near(now->bloom, 2, 0);
    assert_near(engine_settings(rig.engine)->wind, .5, 0);
    hear(&rig, (Signals){0});
    assert_near(now->wind, .5, 0);
    rig_run(&rig, 4 - 2. / FPS, FPS);
    assert_near(now->lift, 1, 1e-4);
}

// A bar of dance music at 120 beats a minute.
static Signals groove(int frame) {
    float kick = expf(-(float)(frame % (FPS / 2)) / 4);
    return (Signals){{[SIGNAL_LEVEL] = .5F + kick / 2,
                      [SIGNAL_BASS] = kick,
                      [SIGNAL_MID] = .5F,
                      [SIGNAL_TREBLE] = expf(-(float)((frame + FPS / 4) % (FPS / 2)) / 2),
                      [SIGNAL_KICK] = kick}};
}

// The mean distance between the particles of two rigs; one that was born anew counts for little.
static double distance_apart(Rig *a, Rig *b) {
    g_autofree ParticleRecord *these = rig_particles(a);
    g_autofree ParticleRecord *those = rig_particles(b);
    double sum = 0;
    for (int i = 0; i < COUNT; i++) {
        const float *p = these[i].position, *q = those[i].position;
        sum += fmin(hypotf(hypotf(p[0] - q[0], p[1] - q[1]), p[2] - q[2]), .5);
    }
    return sum / COUNT;
}

TEST(every_preset_answers_to_kicks_bass_highs_and_drops) {
    static const Signal signals[] = {SIGNAL_KICK, SIGNAL_BASS, SIGNAL_TREBLE, SIGNAL_DROP};
    g_auto(GStrv) names = preset_built_in_names();
    for (char **name = names; *name; name++) {
        SettingsPatch preset;
        assert_true(preset_load(*name, &preset, NULL));
        Settings calm = preset_look(&preset).values;
        for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
            Settings driven = calm;
            Signals heard = {0};
            heard.value[signals[i]] = 1;
            drive_settings(&driven, &heard);
            bool moves = false;
            for (SettingId id = 0; id < SETTING_COUNT; id++)
                moves |= setting_matters(id, calm.scene) && !(setting_table[id].flags & ON_LOOK) &&
                         !settings_agree(&calm, &driven, id);
            if (!moves) fail_msg("%s does not move to %s", *name, signal_name(signals[i]));
        }
    }
}

TEST(particles_move_to_music_and_rest_in_silence) {
    static const char *const names[] = {"silk", "swarm", NULL};
    for (const char *const *name = names; *name; name++) {
        SettingsPatch preset;
        assert_true(preset_load(*name, &preset, NULL));
        Settings settings = settings_of("particles=2000");
        settings_patch(&settings, &preset);
        EngineParams params = {.gpu = *state, .size = SIZE, .settings = &settings};
        g_auto(Rig) calm = {params, engine_create(&params, NULL)};
        g_auto(Rig) dancing = {params, engine_create(&params, NULL)};
        rig_set(&calm, "dance=0");
        Rig *rigs[] = {&calm, &dancing};
        for (int i = 0; i < 2; i++) hear(rigs[i], (Signals){0});
        assert_near(distance_apart(&calm, &dancing), 0, 0);
        for (int frame = 0; frame < 12; frame++) hear(rigs[frame % 2], groove(frame / 2));
        assert_between(distance_apart(&calm, &dancing), .03, .5);
    }
}

TEST(a_burst_shows_in_the_very_next_frame_and_sets_the_particles_down_again) {
    const char *still = "particles=2000 speed=0 spring=0 drift=0 life=30";
    g_auto(Rig) calm = open_driven(*state, still, "none");
    g_auto(Rig) struck = open_driven(*state, still, "burst kick 0.5");
    double most = 0;
    for (int frame = 0; frame < FPS; frame++) {
        hear(&calm, (Signals){0});
        hear(&struck, (Signals){{[SIGNAL_KICK] = frame ? 0 : 1}});
        double apart = distance_apart(&calm, &struck);
        if (frame == 0) assert_between(apart, .002, 1);
        most = fmax(most, apart);
    }
    assert_between(most, .05, .3);
    assert_between(distance_apart(&calm, &struck), 0, most / 4);
}

// Every signal strobes at `period` frames, each a frame after the other.
static Flashes strobe(Gpu *gpu, const char *settings, const char *drives, int period) {
    enum { FRAMES = 3 * FPS };
    g_auto(Rig) rig = open_driven(gpu, settings, drives);
    double luminance[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        Signals signals = {0};
        for (int i = 0; i < HEARD_SIGNALS; i++) signals.value[i] = (frame + i) % period ? 0 : 1;
        rig_send(&rig, (Event){.kind = EVENT_SIGNALS, .signals = signals_pack(signals)});
        g_auto(Image) image = rig_draw(&rig, 1. / FPS);
        luminance[frame] = image_luminance(&image);
    }
    return flashes_of(luminance, FRAMES, FPS);
}

TEST(no_drive_flashes_unless_the_limit_is_off) {
    static const char *const drives[] = {
        "intensity hit 1", "intensity hit -1",
        "intensity level 0.6; bloom hit 1; intensity beat 0.5",
        "intensity bass -0.5; zoom kick -0.6; intensity pulse 0.5"};
    const char *bright = "particles=2000 palette=white intensity=2";
    for (size_t i = 0; i < G_N_ELEMENTS(drives); i++)
        for (int period = 3; period <= 9; period += 6)
            assert_between(strobe(*state, bright, drives[i], period).a_second, 0, 3);
    assert_between(strobe(*state, bright, drives[0], 15).a_second, 1.5, 3); // a beat passes whole
    assert_between(
        strobe(*state, "particles=2000 palette=white flash-limit=off", drives[0], 5).a_second, 5,
        7);
}

TEST(shapes_change_on_bars) {
    Event words[] = {{.kind = EVENT_TEXT, .text = "A"}, {.kind = EVENT_TEXT, .text = "B"}};
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state, .size = SIZE, .shapes = {words, 2}},
                               "particles=100 scene=shapes shape-bars=2 hold=0.2 morph-time=0");
    for (int beat = 0; beat < 20; beat++) {
        Signals signals = {{[SIGNAL_LEVEL] = 1}};
        signals_set_position(&signals, (BarPosition){0, .5F, beat % 4, 4});
        hear(&rig, signals);
        rig_run(&rig, .3, FPS);
        assert_string_equal(engine_status(rig.engine).shown, beat / 8 % 2 ? "B" : "A");
    }
}

TEST(flags_add_to_a_looks_drives_and_presets_keep_them) {
    put_file("a.ini", "drive = wind bass 0.5\ndrive = Lift  MID -0,25\n");
    program_run(
        "--preset a.ini --drive 'wind bass 0.1' --drive 'zoom kick 0.2' --save-preset b.ini");
    g_autofree char *added = get_file("b.ini");
    assert_contains(added,
                    "\ndrive = wind bass 0.1\ndrive = lift mid -0.25\ndrive = zoom kick 0.2\n");
    program_run("--preset b.ini --drive none --drive 'dust hit 1' --save-preset c.ini");
    SettingsPatch preset;
    assert_true(preset_load("c.ini", &preset, NULL));
    assert_int_equal(preset.values.drive.count, 1);
    assert_fails(program_start("--drive 'seed bass 1'"), 2, "seed cannot be driven");
    assert_fails(program_start("--drive 'speed bass 2'"), 2, "use -1 to 1");
    assert_fails(program_start("--drive 'speed bass'"), 2, "a setting, a signal and an amount");
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_drive_adds_a_share_of_the_sliders_travel),
        IN_SCRATCH(every_preset_answers_to_kicks_bass_highs_and_drops),
        IN_SCRATCH(particles_move_to_music_and_rest_in_silence),
        IN_SCRATCH(a_burst_shows_in_the_very_next_frame_and_sets_the_particles_down_again),
        IN_SCRATCH(no_drive_flashes_unless_the_limit_is_off),
        IN_SCRATCH(shapes_change_on_bars),
        IN_SCRATCH(flags_add_to_a_looks_drives_and_presets_keep_them),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}

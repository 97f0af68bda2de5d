// A take is what was seen: random performances on a live player end on the same picture, to the
// last bit, as the replay of their recordings. Every kind of input has a row in `actions`.
//
//     test_engine_replay [FIRST_SEED [PERFORMANCES]]
#include "audio/synth.h"
#include "base/file_guard.h"
#include "cli/start.h"
#include "engine/history.h"
#include "engine/player.h"
#include "input/crossfader.h"
#include "input/movement.h"
#include "output/program.h"
#include "platform/child.h"
#include "settings/preset.h"

#include <glib/gstdio.h>

enum { FPS = 25, ACTIONS = 30, SIDE = 64 };

static const Size sizes[] = {{SIDE, SIDE}, {SIDE, 36}, {40, SIDE}};

static uint64_t first_seed = 1, performances = 8;

typedef struct {
    Gpu *gpu;
    Player player;
    History history;
    Instant now;
    Random random;
    Size size;
    bool is_paused;
    Image last;
} Performance;

static int pick(Performance *run, size_t count) {
    return (int)(random_bits(&run->random) % count);
}
#define PICK(run, array) (array)[pick(run, G_N_ELEMENTS(array))]

static float between(Performance *run, double low, double high) {
    return (float)random_between(&run->random, low, high);
}

// What the engine refuses is part of a performance too.
static void send(Performance *run, Event event) {
    history_apply(&run->history, run->player.engine, &event, run->now, NULL);
}

static void draw(Performance *run, double seconds, double paused_seconds) {
    image_destroy(&run->last);
    FrameParams frame = {.seconds = seconds, .paused_seconds = paused_seconds, .size = run->size};
    ImageReceiver receiver;
    frame.sink = image_receiver(&receiver, run->gpu, frame.size);
    g_autoptr(GError) error = NULL;
    player_frame(&run->player, &frame, &error);
    assert_no_error(error);
    run->last = receiver.image;
    run->now = (Instant){run->now.seconds + seconds, run->now.frame + 1};
}

static void play(Performance *run, int frames) {
    while (frames-- > 0) draw(run, run->is_paused ? 0 : 1. / FPS, 0.05);
}

static void drag(Performance *run) {
    Event event = {
        .kind = EVENT_POINTER, .pointer = pick(run, 2), .state = (PointerState)(1 + pick(run, 3))};
    for (int moves = 1 + pick(run, 5); moves > 0; moves--) {
        event.x = between(run, 0.2, 0.8);
        event.y = between(run, 0.2, 0.8);
        send(run, event);
        play(run, pick(run, 2));
    }
    event.state = POINTER_OFF;
    if (pick(run, 3)) send(run, event);
}

static void move_camera(Performance *run) {
    for (int moves = 1 + pick(run, 3); moves > 0; moves--)
        send(run, (Event){.kind = pick(run, 2) ? EVENT_ORBIT : EVENT_ZOOM,
                          .x = between(run, -0.2, 0.2),
                          .y = between(run, -0.4, 0.4)});
}

static void press_preset(Performance *run) {
    g_auto(GStrv) names = preset_built_in_names();
    SettingsPatch preset;
    assert_true(preset_load(names[pick(run, g_strv_length(names))], &preset, NULL));
    SettingsPatch look = preset_look(&preset);
    event_send_look(player_sink(&run->player), &look, pick(run, 2) ? USUAL_TRANSITION : 0.3f);
}

static void set(Performance *run, const char *text) {
    SettingsPatch patch = patch_of(text);
    send(run, (Event){.kind = EVENT_SET, .patch = &patch});
}

static void choose_scene(Performance *run) {
    static const char *const scenes[] = {"scene=flow", "scene=swarm", "scene=shapes", "scene=fluid",
                                         "scene=flow emitter=shape"};
    if (pick(run, 2)) send(run, (Event){.kind = EVENT_FADE, .x = FADE_SECONDS});
    set(run, PICK(run, scenes));
}

static void change_setting(Performance *run) {
    static const char *const changes[] = {"palette=ember",
                                          "seed=3",
                                          "wake=0",
                                          "air-grid=24",
                                          "heat=0.5 life=1",
                                          "obstacle=on floor=on",
                                          "seed=4",
                                          "yaw=0",
                                          "particles=1500",
                                          "particles=5000",
                                          "trails=0.1",
                                          "hold=0.2 morph-time=0.2",
                                          "morph-time=0",
                                          "reduce-motion=on",
                                          "reduce-motion=off",
                                          "dissolve=0.8",
                                          "erode=0.5 spin=40",
                                          "font=Serif",
                                          "z-up=on",
                                          "up=-x",
                                          "clip=none",
                                          "clip=1 clip-speed=-2.5",
                                          "panel-scale=2",
                                          "autopilot=on",
                                          "autopilot=off",
                                          "field=field.glsl",
                                          "field=missing.glsl",
                                          "particles=900B",
                                          "solid=mesh solid-count=200 solid-file=model.obj",
                                          "solid=mesh solid-count=200 solid-file=broken.obj",
                                          "fluid-grid=32",
                                          "renderer=sprites",
                                          "renderer=splat"};
    set(run, PICK(run, changes));
}

static void ease_setting(Performance *run) {
    static const char *const ends[] = {"speed=1 yaw=50",   "palette=gold", "background=white",
                                       "slow-colour=#f00", "octaves=1",    "trails=0.2 zoom=2",
                                       "dissolve=1",       "burst=1",      "seed=5"};
    SettingsPatch patch = patch_of(PICK(run, ends));
    send(run, (Event){.kind = EVENT_EASE,
                      .patch = &patch,
                      .x = between(run, 0, 1),
                      .curve = (Curve)pick(run, 4)});
}

static void change_drives(Performance *run) {
    static const char *const drives[] = {"none", "intensity hit 0.3; burst pulse 1",
                                         "zoom wave 0.4; shape-size bass -0.2; brush-size mid 0.3"};
    static const char *const changes[] = {"dance=2", "flash-limit=off", "shape-bars=1",
                                          "preset-bars=1", "preset-bars=0"};
    SettingsPatch patch = patch_of(PICK(run, changes));
    assert_true(!pick(run, 2) || patch_parse(&patch, SETTING_drive, PICK(run, drives), NULL));
    send(run, (Event){.kind = EVENT_SET, .patch = &patch});
}

static void hear_live_sound(Performance *run) {
    for (int frames = 1 + pick(run, 4); frames > 0; frames--) {
        Signals signals = {0};
        for (int i = 0; i < HEARD_SIGNALS; i++) signals.value[i] = between(run, 0, 1);
        send(run, (Event){.kind = EVENT_SIGNALS, .signals = signals_pack(signals)});
        play(run, pick(run, 2));
    }
    if (pick(run, 2)) send(run, (Event){.kind = EVENT_SIGNALS});
}

static void choose_song(Performance *run) {
    static const char *const songs[] = {"song 2.wav", "song 2.wav", "", "broken.png"};
    send(run, (Event){.kind = EVENT_AUDIO, .text = PICK(run, songs), .x = between(run, 0, 2)});
}

static void open_files(Performance *run) {
    static const char *const files[] = {"red.svg",    "slow.svg",   "model.obj",
                                        "broken.png", "broken.obj", "moving.gltf"};
    for (int count = 1 + pick(run, 2); count > 0; count--)
        send(run, (Event){.kind = EVENT_FILE, .text = PICK(run, files)});
}

static void open_video(Performance *run) {
    send(run, (Event){.kind = EVENT_FILE, .text = "clip.gif"});
}

static void type_words(Performance *run) {
    static const char *const words[] = {"Hi", "# \"8\""};
    send(run, (Event){.kind = EVENT_TEXT, .text = PICK(run, words)});
}

static void press_key(Performance *run) {
    static const EventKind keys[] = {EVENT_NEXT, EVENT_NEXT, EVENT_PREVIOUS, EVENT_RESET,
                                     EVENT_CLEAR};
    send(run, (Event){.kind = PICK(run, keys)});
}

static void press_space(Performance *run) {
    run->is_paused = !run->is_paused && pick(run, 2);
}

static void resize(Performance *run) {
    run->size = PICK(run, sizes);
}

static void save_field(Performance *run) {
    static const char *const fields[] = {"vec3 field(vec3 p, float t) { return p.yzx; } // a \\",
                                         "vec3 field(vec3 p, float t) {\n  return -p.zxy;\n}\n",
                                         "vec3 field( {"};
    put_file("field.glsl", PICK(run, fields));
    if (*engine_settings(run->player.engine)->field) g_usleep(210000); // until it is looked at
}

static void wait_for_load(Performance *run) {
    for (int frames = 0; frames < 100 && engine_status(run->player.engine).loading; frames++) {
        g_usleep(20000);
        play(run, 1);
    }
}

static void undo_or_redo(Performance *run) {
    for (int steps = 1 + pick(run, 3); steps > 0; steps--)
        (pick(run, 3) ? history_undo : history_redo)(&run->history, run->player.engine,
                                                     player_sink(&run->player));
}

static void crossfade(Performance *run) {
    g_autofree Crossfader *fader = g_new0(Crossfader, 1);
    assert_true(crossfader_load(fader, 0, "fire", NULL) && crossfader_load(fader, 1, "ink", NULL));
    crossfader_move(fader, between(run, 0, 1), engine_settings(run->player.engine), false,
                    player_sink(&run->player));
}

static void blink(Performance *run) {
    send(run, (Event){.kind = EVENT_BLACKOUT, .x = 1});
    play(run, 1 + pick(run, 6));
    send(run, (Event){.kind = EVENT_BLACKOUT});
}

// It may end with stillness, or simply stop.
static void walk_past(Performance *run) {
    for (int pictures = 1 + pick(run, 3); pictures > 0; pictures--) {
        Movement movement = {0};
        for (int cells = 100 * pick(run, 4); cells > 0; cells--)
            movement.cells[pick(run, MOVEMENT_CELLS)][pick(run, 2)] =
                (int8_t)(pick(run, 255) - 127);
        g_autofree char *word = movement_format(&movement);
        send(run, (Event){.kind = EVENT_MOVEMENT, .text = word});
        play(run, 1 + pick(run, 2));
    }
}

static void (*const actions[])(Performance *run) = {
    drag,           drag,         move_camera,   press_preset,    choose_scene, change_setting,
    change_setting, open_files,   type_words,    press_key,       press_space,  resize,
    save_field,     ease_setting, change_drives, hear_live_sound, choose_song,  wait_for_load,
    wait_for_load,  undo_or_redo, undo_or_redo,  crossfade,       blink,        walk_past,
    open_video,
};

static void make_files(void) {
    const char *clip[] = {"ffmpeg",   "-y", "-f", "lavfi", "-i", "testsrc2=32x24:20:d=0.3",
                          "clip.gif", NULL};
    g_autoptr(Child) ffmpeg = child_start(clip, NULL);
    assert_true(ffmpeg && child_wait(ffmpeg, NULL));
    g_autoptr(GArray) sound = synth_silence(4);
    synth_band(sound, 0.2, 4, 150, true);
    synth_write(sound, "song 2.wav");
    put_file(
        "red.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><circle cx='4' cy='4' r='4' fill='#f40'/></svg>");
    put_file(
        "slow.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='6'><filter id='f'><feTurbulence baseFrequency='.3' numOctaves='9'/></filter><rect width='8' height='6' filter='url(#f)'/></svg>");
    put_file("model.obj", "v 0 0 -1\nv 1 0 1\nv 0 1 1\nv -1 0 0\nf 1 2 3\nf 1 3 4\n");
    put_file(
        "moving.gltf",
        "{\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"animations\":[{\"samplers\":[{\"input\":1,\"output\":0}],\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"count\":3,\"type\":\"VEC3\"},{\"bufferView\":0,\"componentType\":5121,\"count\":2,\"byteOffset\":2,\"type\":\"SCALAR\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],\"buffers\":[{\"uri\":\"data:;base64,AAAAAQAAAAEA\"}]}");
    put_file("broken.png", "\x89PNG\r\n");
    put_file("broken.obj", "v 0 0\nf 7 8 9\n");
    put_file("field.glsl", "vec3 field(vec3 p, float t) { return p.zxy; }");
}

static void begin(Performance *run, const char *arguments, bool is_live) {
    g_auto(GStrv) words = g_strsplit(arguments, " ", -1);
    g_auto(Options) options = {0};
    g_auto(Start) start = {0};
    Settings base = settings_of("air-grid=16");
    g_autoptr(GError) error = NULL;
    if (options_parse(&options, words, &error) && start_resolve(&start, &options, &base, &error))
        player_begin(&run->player,
                     (EngineParams){.gpu = run->gpu, .size = run->size, .is_live = is_live}, &start,
                     &error);
    assert_no_error(error);
}

// Records "a.take", and returns its last picture.
static Image perform(Gpu *gpu, uint64_t seed) {
    static const char *const starts[] = {
        "-n 2000", "-n 2000 --scene fluid", "-n 2000 broken.png slow.svg model.obj",
        "-n 2000 --scene fluid slow.svg", "-n 2000 --field field.glsl"};
    file_guard_forget();
    make_files();
    Performance run = {.gpu = gpu, .random = {seed}};
    resize(&run);
    begin(&run, PICK(&run, starts), true);
    draw(&run, 0, 0);
    if (pick(&run, 2)) choose_song(&run);
    if (pick(&run, 2)) play(&run, 3); // so that recording starts the scene again
    g_unlink("a.take");
    assert_true(player_record(&run.player, "a.take", run.size, NULL));
    play(&run, 1);
    for (int i = 0; i < ACTIONS; i++) {
        PICK(&run, actions)(&run);
        play(&run, pick(&run, 4));
    }
    run.size = sizes[0]; // which holds the others
    play(&run, 2);
    history_clear(&run.history);
    assert_true(player_end(&run.player, NULL));

    g_unlink("field.glsl"); // the take holds its text
    return run.last;
}

// As an output does, with every frame drawn.
static Image replay(Gpu *gpu) {
    Performance run = {.gpu = gpu, .size = sizes[0]};
    begin(&run, "--replay a.take -o a.png", false);
    const TakeOutline *outline = take_outline(run.player.take);
    draw(&run, 0, 0);
    play(&run, (int)lround(outline->seconds * FPS));
    if (outline->ends_paused) draw(&run, 0, 0);
    for (GError *problem; (problem = player_take_problem(&run.player)); g_error_free(problem))
        if (problem->code != ERROR_NOTICE) assert_no_error(problem);
    assert_true(player_end(&run.player, NULL));
    return run.last;
}

TEST(random_performances_replay_exactly) {
    int differing = 0;
    for (uint64_t seed = first_seed; seed < first_seed + performances; seed++) {
        g_auto(Image) seen = perform(*state, seed);
        g_auto(Image) replayed = replay(*state);
        int difference = image_largest_difference(&seen, &replayed);
        if (!difference) continue;
        g_autofree char *take = get_file("a.take");
        print_error("Seed %d differs by %d:\n", (int)seed, difference);
        fputs(strstr(take, "\n0 size"), stderr);
        differing++;
    }
    assert_int_equal(differing, 0);
}

// A still draws only the frames that its last one still shows.
TEST(the_program_makes_the_same_still) {
    for (uint64_t seed = first_seed; seed <= first_seed + performances / 8; seed++) {
        g_auto(Image) seen = perform(*state, seed + 1000);
        g_auto(Result) result =
            program_finish(program_start("--replay a.take --fps 25 --size 64x64 -o a.png"));
        assert_int_equal(result.status, 0);
        g_auto(Image) still = image_load("a.png", false);
        assert_between(image_blurred_difference(&seen, &still, 1), 0, 0.02);
    }
}

int main(int argc, char **argv) {
    use_scratch_home();
    if (argc > 1) first_seed = g_ascii_strtoull(argv[1], NULL, 10);
    if (argc > 2) performances = g_ascii_strtoull(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(random_performances_replay_exactly),
        IN_SCRATCH(the_program_makes_the_same_still),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}

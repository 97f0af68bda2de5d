// SDL's events in, the program's own out; the autopilot; and the sliders' scales.
#include "input/autopilot.h"
#include "scene/scene.h"
#include "settings/number.h"
#include "settings/scale.h"
#include "support/test.h"
#include "window/controls.h"

typedef struct {
    Controls controls;
    ControlsView view;
    Settings settings;
    Event last[EVENT_COUNT], pointers[MOST_POINTERS];
    int counts[EVENT_COUNT], presses, commands;
    CommandKind command;
} Bench;

static void receive(void *context, const Event *event) {
    Bench *bench = context;
    bench->last[event->kind] = *event;
    bench->counts[event->kind]++;
    if (event->patch) settings_patch(&bench->settings, event->patch);
    if (event->kind != EVENT_POINTER) return;
    bench->pointers[event->pointer] = *event;
    bench->presses += event->state >= POINTER_ATTRACT;
}

static void obey(void *context, const Command *command) {
    Bench *bench = context;
    bench->command = command->kind;
    bench->commands++;
}

static void feed(Bench *bench, SDL_Event event) {
    if (!bench->view.window.width) bench->view.window = (Size){800, 400};
    controls_handle(&bench->controls, &event, &bench->view, (UserSink){{receive, bench}, obey});
}

static PointerState move(Bench *bench, int x, int y) {
    feed(bench, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
    return bench->pointers[0].state;
}

static PointerState button(Bench *bench, Uint32 type, Uint8 which) {
    feed(bench, (SDL_Event){.button = {.type = type, .button = which, .x = 400, .y = 200}});
    return bench->pointers[0].state;
}

static void key(Bench *bench, SDL_Keycode code, Uint16 modifiers) {
    feed(bench,
         (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = code, .mod = modifiers}}});
}

static void finger(Bench *bench, Uint32 type, SDL_FingerID id) {
    feed(bench, (SDL_Event){.tfinger = {.type = type, .fingerId = id, .x = .25F, .y = .75F}});
}

static void wheel(Bench *bench, float notches) {
    feed(bench, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = notches}});
}

TEST(the_pointer_lands_within_a_pixel_at_any_scale) {
    // 1200 by 600 pixels, in a window that has fewer units the denser the display is.
    for (int halves = 2; halves <= 4; halves++) {
        Bench bench = {.view.window = {2400 / halves, 1200 / halves}};
        move(&bench, 900 * 2 / halves, 120 * 2 / halves);
        assert_near(bench.pointers[0].x * 1200, 900.5, 1);
        assert_near(bench.pointers[0].y * 600, 120.5, 1);
    }
}

TEST(buttons_and_modifiers_attract_repel_and_orbit) {
    Bench bench = {0};
    assert_int_equal(move(&bench, 1, 1), POINTER_HOVER);
    assert_int_equal(button(&bench, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT), POINTER_ATTRACT);
    key(&bench, SDLK_LSHIFT, KMOD_LSHIFT);
    assert_int_equal(bench.pointers[0].state, POINTER_REPEL);
    assert_int_equal(button(&bench, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT), POINTER_HOVER);

    key(&bench, SDLK_LCTRL, KMOD_LCTRL);
    button(&bench, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT);
    assert_int_equal(move(&bench, 600, 100), POINTER_OFF);
    assert_near(bench.last[EVENT_ORBIT].x, .5, 1e-6);
    assert_near(bench.last[EVENT_ORBIT].y, -.25, 1e-6);

    feed(&bench,
         (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    assert_int_equal(move(&bench, 1, 1), POINTER_HOVER);
    assert_int_equal(button(&bench, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT), POINTER_REPEL);
}

TEST(a_drag_belongs_to_where_it_began) {
    Bench bench = {.view.is_covered = true};
    assert_int_equal(button(&bench, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT), POINTER_OFF);
    wheel(&bench, 1);
    key(&bench, SDLK_SPACE, 0);
    finger(&bench, SDL_FINGERDOWN, 5);
    bench.view.is_covered = false;
    finger(&bench, SDL_FINGERMOTION, 5);
    move(&bench, 1, 1);
    assert_int_equal(bench.presses + bench.commands + bench.counts[EVENT_ZOOM], 0);

    button(&bench, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT);
    bench.view.is_covered = true;
    assert_int_equal(move(&bench, 2, 2), POINTER_ATTRACT);
}

TEST(a_second_finger_repels_but_stirs_a_fluid) {
    for (int is_fluid = 0; is_fluid < 2; is_fluid++) {
        Bench bench = {.view.every_finger_stirs = is_fluid};
        for (int id = 100; id < 110; id++) finger(&bench, SDL_FINGERDOWN, id);
        feed(&bench, (SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                            .which = SDL_TOUCH_MOUSEID,
                                            .button = SDL_BUTTON_LEFT}});
        assert_int_equal(bench.pointers[0].state, POINTER_OFF);
        assert_int_equal(bench.pointers[1].state, POINTER_ATTRACT);
        assert_int_equal(bench.pointers[2].state, is_fluid ? POINTER_ATTRACT : POINTER_REPEL);
        assert_int_equal(bench.pointers[FIRST_HAND_POINTER].state, POINTER_OFF);
        for (int id = 100; id < 110; id++) finger(&bench, SDL_FINGERUP, id);
        for (int i = 0; i < MOST_POINTERS; i++)
            assert_int_equal(bench.pointers[i].state, POINTER_OFF);
    }
}

TEST(the_wheel_zooms_or_steps_through_shapes) {
    Bench bench = {0};
    wheel(&bench, 1);
    assert_between(bench.last[EVENT_ZOOM].x, .01, 1);
    bench.view.wheel_steps = true;
    for (int i = 0; i < 5; i++) wheel(&bench, -.25F);
    assert_int_equal(bench.counts[EVENT_NEXT], 1);
    key(&bench, SDLK_LCTRL, KMOD_LCTRL);
    wheel(&bench, -1);
    assert_int_equal(bench.counts[EVENT_ZOOM], 2);
}

TEST(keys_need_their_own_modifiers) {
    Bench bench = {0};
    key(&bench, SDLK_q, 0);
    key(&bench, SDLK_TAB, KMOD_LALT);
    key(&bench, SDLK_c, KMOD_LCTRL);
    assert_int_equal(bench.commands + bench.counts[EVENT_CLEAR], 0);
    key(&bench, SDLK_c, KMOD_CAPS);
    assert_int_equal(bench.counts[EVENT_CLEAR], 1);
    key(&bench, SDLK_q, KMOD_RCTRL);
    assert_int_equal(bench.commands, 1);
    assert_int_equal(bench.command, COMMAND_QUIT);
    feed(&bench, (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = "a.png"}});
    assert_int_equal(bench.command, COMMAND_OPEN);
}

TEST(shortcuts_follow_the_layout_or_else_the_latin_letter_on_the_key) {
    Bench bench = {0};
    SDL_Event press = {
        .key = {.type = SDL_KEYDOWN, .keysym = {.scancode = SDL_SCANCODE_R, .sym = SDLK_p}}};
    feed(&bench, press); // Dvorak
    assert_int_equal(bench.counts[EVENT_RESET], 0);
    bench.view.lacks_latin = true;
    press.key.keysym.sym = 0x43a; // Russian
    feed(&bench, press);
    assert_int_equal(bench.counts[EVENT_RESET], 1);
}

static void fly(Bench *bench, Autopilot *pilot, int seconds) {
    for (int i = 0; i < seconds * 10; i++) {
        bench->counts[EVENT_LOOK] +=
            autopilot_advance(pilot, &bench->settings, scene_flight(&bench->settings), .1,
                              (EventSink){receive, bench});
        if (!bench->pointers[0].state) continue;
        assert_between(bench->pointers[0].x, .1, .9);
        assert_between(bench->pointers[0].y, .1, .9);
    }
}

TEST(the_autopilot_waits_flies_and_yields_at_once) {
    Bench bench = {.settings = settings_default()};
    Autopilot pilot = {0};
    int delay = (int)bench.settings.autopilot_delay;
    fly(&bench, &pilot, delay - 1);
    assert_int_equal(bench.counts[EVENT_POINTER], 0);
    fly(&bench, &pilot, 2);
    assert_int_equal(bench.pointers[0].state, POINTER_ATTRACT);
    assert_true(bench.last[EVENT_ORBIT].x != 0);

    autopilot_yield(&pilot, (EventSink){receive, &bench});
    assert_int_equal(bench.pointers[0].state, POINTER_OFF);
    int sent = bench.counts[EVENT_POINTER];
    fly(&bench, &pilot, delay - 1);
    bench.settings.reduce_motion = true;
    fly(&bench, &pilot, delay);
    assert_int_equal(bench.counts[EVENT_POINTER], sent);
    assert_int_equal(bench.counts[EVENT_SET], 0);
}

TEST(the_autopilot_asks_for_a_look_each_cycle) {
    Bench bench = {.settings = settings_default()};
    bench.settings.autopilot = ALWAYS;
    bench.settings.cycle_presets = true;
    fly(&bench, &(Autopilot){0}, 2 * (int)bench.settings.cycle_time + 1);
    assert_int_equal(bench.counts[EVENT_LOOK], 2);
}

TEST(a_kiosk_takes_only_pointers_its_chord_and_a_signal) {
    Bench bench = {.view.is_kiosk = true};
    for (SDL_Keycode code = 0; code < 128; code++) {
        key(&bench, code, 0);
        key(&bench, code, KMOD_LCTRL);
    }
    wheel(&bench, 1);
    feed(&bench, (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = "a.png"}});
    feed(&bench, (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
    assert_int_equal(button(&bench, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_MIDDLE), POINTER_ATTRACT);
    assert_int_equal(bench.commands, 0);
    for (EventKind kind = EVENT_POINTER + 1; kind < EVENT_COUNT; kind++)
        assert_int_equal(bench.counts[kind], 0);
    button(&bench, SDL_MOUSEBUTTONUP, SDL_BUTTON_MIDDLE);
    controls_lift_mouse(&bench.controls, (UserSink){{receive, &bench}, obey});
    assert_int_equal(bench.pointers[0].state, POINTER_OFF);
    key(&bench, SDLK_k, KMOD_LCTRL | KMOD_LSHIFT);
    assert_int_equal(bench.command, COMMAND_KIOSK);
    feed(&bench, (SDL_Event){.type = SDL_QUIT});
    assert_int_equal(bench.command, COMMAND_QUIT);
}

TEST(every_slider_gives_values_that_its_setting_takes) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &setting_table[id];
        if (setting->type != SETTING_NUMBER && setting->type != SETTING_INTEGER) continue;
        Scale scale = scale_of_setting(setting);
        Settings settings = {0};
        double before = setting->min;
        for (int step = 0; step <= 100; step++) {
            double value = scale_value(&scale, step / 100.);
            assert_between(value, before, setting->max);
            if (!scale.is_whole) assert_near(scale_position(&scale, value), step / 100., .03);
            g_autofree char *text = number_format(before = value);
            assert_true(settings_parse(&settings, id, text, NULL));
        }
        assert_near(before, setting->max, 0);
    }
}

TEST(numbers_read_in_three_digits) {
    const struct {
        double value;
        const char *text;
    } cases[] = {{.35, "0.35"},    {-180, "-180"}, {3600, "3600"},
                 {750000, "750k"}, {999999, "1M"}, {2.5e9, "2.5B"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = scale_format(cases[i].value);
        assert_string_equal(text, cases[i].text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pointer_lands_within_a_pixel_at_any_scale),
        cmocka_unit_test(buttons_and_modifiers_attract_repel_and_orbit),
        cmocka_unit_test(a_drag_belongs_to_where_it_began),
        cmocka_unit_test(a_second_finger_repels_but_stirs_a_fluid),
        cmocka_unit_test(the_wheel_zooms_or_steps_through_shapes),
        cmocka_unit_test(keys_need_their_own_modifiers),
        cmocka_unit_test(shortcuts_follow_the_layout_or_else_the_latin_letter_on_the_key),
        cmocka_unit_test(the_autopilot_waits_flies_and_yields_at_once),
        cmocka_unit_test(the_autopilot_asks_for_a_look_each_cycle),
        cmocka_unit_test(a_kiosk_takes_only_pointers_its_chord_and_a_signal),
        cmocka_unit_test(every_slider_gives_values_that_its_setting_takes),
        cmocka_unit_test(numbers_read_in_three_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The panel in the real window, and the settings that it leaves for the next start. A recorded take
// tells exactly what reached the scene.
#include "window/desktop.h"

#include <X11/Xatom.h>

#define LIME ".config/curlfield/presets/Lime.ini"
#define LAST ".config/curlfield/last.ini"

// Places in the panel.
#define AT "mousemove --window @ "
#define EXPORT_TAB AT "276 157 "
#define COUNT_SLIDER AT "150 197 "
#define COUNT_NUMBER AT "280 197 "
#define NAME_BOX AT "60 225 click --repeat 20 --delay 5 5 click --repeat 2 4 " AT "100 266 "
#define PALETTE_BAR AT "200 225 "

TEST(the_panel_changes_settings_and_never_stirs) {
    Desktop *desktop = *state;
    desktop_start(desktop, "--panel on --reduce-motion --record take");
    eventually(desktop_look(desktop, .07, .17, .09, .22).red > 50); // the chosen scene's plate

    // The drag leaves the slider for the scene, and stays the slider's.
    desktop_do(desktop, COUNT_SLIDER "mousedown 1 " AT "5 300");
    eventually(home_file_has(desktop, "take", "set particles 1000\n"));
    desktop_do(desktop, "mouseup 1 " COUNT_NUMBER "click 4 click 3 click 1 type 12,345");
    desktop_do(desktop, "key Return");
    eventually(home_file_has(desktop, "take", "set particles 12345\n"));

    // Letters typed in a box are not keys, and a bad value is told and changes nothing.
    desktop_do(desktop, "sleep 0.4 click 1 key r space s Return");
    eventually(home_file_has(desktop, "errors", "particles: "));

    // The click that closes a pop-up is the pop-up's too.
    desktop_do(desktop, PALETTE_BAR "click 1 " AT "470 352 click 1 click 1");
    desktop_quit(desktop);

    g_autofree char *take = home_read(desktop, "take");
    g_auto(GStrv) presses = g_strsplit(take, "attract", -1);
    assert_int_equal(g_strv_length(presses), 2); // only the last click
    assert_null(strstr(take, "repel"));
    assert_null(strstr(take, " reset"));
    assert_null(strstr(take, " zoom 0."));
    assert_false(home_file_has(desktop, "output", "png"));
    assert_true(home_file_has(desktop, LAST, "particles = 12345"));
}

TEST(settings_are_remembered_until_the_defaults_are_restored) {
    Desktop *desktop = *state;
    desktop_start(desktop, "--panel on");
    desktop_do(desktop, "key 2");
    eventually(home_file_has(desktop, LAST, "palette = "));
    desktop_quit(desktop);
    assert_false(home_file_has(desktop, LAST, "\nparticles =")); // a flag is for one run

    home_write(desktop, LAST, "background = #ff0000\n");
    desktop_start(desktop, "--panel on --reduce-motion");
    eventually(desktop_look(desktop, .7, 0, 1, 1).red > 150);
    desktop_do(desktop, AT "250 326 click 1 sleep 0.3 key Escape"); // it asks first
    desktop_do(desktop, AT "250 326 click 1 sleep 0.3 " AT "320 208 click 1");
    eventually(desktop_look(desktop, .7, 0, 1, 1).red < 150);
    desktop_quit(desktop);
    assert_false(home_file_has(desktop, LAST, " = #"));
}

TEST(what_flags_chose_is_not_remembered) {
    Desktop *desktop = *state;
    desktop_start(desktop, "--panel on --reduce-motion --preset ink --scene flow --text Hi");
    desktop_do(desktop, COUNT_SLIDER "click 1");
    eventually(home_file_has(desktop, LAST, "particles = "));
    desktop_quit(desktop);
    g_autofree char *kept = home_read(desktop, LAST);
    g_auto(GStrv) parts = g_strsplit(kept, " =", -1);
    assert_int_equal(g_strv_length(parts), 3); // the version and the count
}

static void assert_starts_without(Desktop *desktop, const char *settings, const char *reason) {
    home_write(desktop, LAST, settings);
    desktop_spawn(desktop, NULL, "--duration 0 --record take");
    assert_int_equal(desktop_wait(desktop), 0);
    assert_true(home_file_has(desktop, "errors", reason));
    assert_true(home_file_has(desktop, ".config/curlfield/last-failed.ini", settings));
    assert_false(home_file_has(desktop, "take", "ember"));
}

TEST(remembered_settings_never_stop_a_start) {
    Desktop *desktop = *state;
    assert_starts_without(desktop, "palette = ember\nspeed = fast\n", "last.ini");
    assert_starts_without(desktop, "palette = ember\nbackend = feedback\n", "splat");

    // A start that dies in its first seconds.
    home_write(desktop, LAST, "palette = ember\n");
    desktop_spawn(desktop, NULL, "");
    eventually(home_file_has(desktop, ".config/curlfield/starting", "\n"));
    g_subprocess_force_exit(desktop->program);
    g_subprocess_wait(desktop->program, NULL, NULL);
    g_clear_object(&desktop->program);
    assert_starts_without(desktop, "palette = ember\n", "did not finish");
}

TEST(reduced_motion_follows_the_desktop_unless_a_flag_says_otherwise) {
    Desktop *desktop = *state;
    home_write(desktop, ".config/kdeglobals", "[KDE]\nAnimationDurationFactor=0\n");
    desktop_spawn(desktop, NULL, "--duration 0 --record take");
    assert_int_equal(desktop_wait(desktop), 0);
    assert_true(home_file_has(desktop, "take", "reduce-motion on"));
    desktop_spawn(desktop, NULL, "--duration 0 --record take --reduce-motion off");
    assert_int_equal(desktop_wait(desktop), 0);
    assert_true(home_file_has(desktop, "take", "reduce-motion off"));
}

TEST(chosen_files_open_by_their_kind_and_a_bad_one_is_told) {
    Desktop *desktop = *state;
    home_write(desktop, "zenity", "#!/bin/sh\necho \"$HOME/Red.INI\"\necho \"$HOME/bad.ini\"\n");
    home_write(desktop, "Red.INI", "background = #ff0000\n");
    home_write(desktop, "bad.ini", "background = #00ff00\nintensty = 1\n");
    desktop_start(desktop, "--reduce-motion");
    desktop_do(desktop, "key ctrl+o");
    eventually(home_file_has(desktop, "errors", "did you mean 'intensity'"));
    eventually(desktop_look(desktop, 0, .4, 1, .7).red > 150);
    desktop_quit(desktop);
}

TEST(a_palette_comes_from_a_picture_and_a_preset_is_saved_by_name) {
    Desktop *desktop = *state;
    home_write(desktop, "zenity", "#!/bin/sh\necho \"$HOME/lime.svg\"\n");
    home_write(desktop, "lime.svg",
               "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>"
               "<rect width='8' height='8' fill='#00ff00'/></svg>");
    desktop_start(desktop, "--panel on --reduce-motion");
    // The pop-up rests on the window's bottom edge, and its last row takes from a picture.
    desktop_do(desktop, PALETTE_BAR "click 1 sleep 0.2 " AT "320 324 click 1 key Escape");
    eventually(home_file_has(desktop, LAST, "palette = #00ff00"));

    desktop_do(desktop, NAME_BOX "click 1 type Lime");
    desktop_do(desktop, "key Return");
    eventually(home_file_has(desktop, LIME, "palette = #00ff00"));

    // The same name, in any letter case, replaces it only once the user has agreed.
    home_write(desktop, LIME, "speed = 1\n");
    desktop_do(desktop, NAME_BOX "click 1 type LIME");
    desktop_do(desktop, "key Return sleep 0.5");
    assert_true(home_file_has(desktop, LIME, "speed = 1\n"));
    desktop_do(desktop, AT "320 208 click 1");
    eventually(home_file_has(desktop, LIME, "palette = "));
    desktop_quit(desktop);
}

TEST(the_panel_follows_the_desktops_scale) {
    Desktop *desktop = *state;
    Display *display = desktop->display;
    const char resources[] = "Xft.dpi: 192\n";
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                    PropModeReplace, (const unsigned char *)resources, sizeof resources - 1);
    XSync(display, False);
    desktop_start(desktop, "--size 680x240 --panel on --reduce-motion --record take");
    XDeleteProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER);
    XSync(display, False);
    desktop_do(desktop, AT "260 144 click 1");
    eventually(home_file_has(desktop, "take", "set scene swarm"));
    desktop_quit(desktop);
}

TEST(the_panel_exports_a_recorded_take) {
    Desktop *desktop = *state;
    desktop_start(desktop, "--size 480x480 --panel on --reduce-motion");
    desktop_do(desktop, "key t key t key space");
    eventually(home_file_has(desktop, "output", ".take\n"));
    // The formats open under their row, and the point cloud is the last.
    desktop_do(desktop, EXPORT_TAB "click 1 " AT "200 197 click 1 " AT "200 366 click 1");
    desktop_do(desktop, AT "160 372 click 1");
    eventually(home_file_has(desktop, "output", ".ply\n"));
    desktop_quit(desktop);

    g_autofree char *output = home_read(desktop, "output"), *cloud = NULL;
    assert_true(g_file_get_contents(g_strstrip(strchr(output, '\n')), &cloud, NULL, NULL));
    assert_contains(cloud, "element vertex 20000");
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        desktop_test(the_panel_changes_settings_and_never_stirs),
        desktop_test(settings_are_remembered_until_the_defaults_are_restored),
        desktop_test(what_flags_chose_is_not_remembered),
        desktop_test(remembered_settings_never_stop_a_start),
        desktop_test(reduced_motion_follows_the_desktop_unless_a_flag_says_otherwise),
        desktop_test(chosen_files_open_by_their_kind_and_a_bad_one_is_told),
        desktop_test(a_palette_comes_from_a_picture_and_a_preset_is_saved_by_name),
        desktop_test(the_panel_follows_the_desktops_scale),
        desktop_test(the_panel_exports_a_recorded_take),
    };
    return cmocka_run_group_tests(tests, desktop_setup, desktop_teardown);
}

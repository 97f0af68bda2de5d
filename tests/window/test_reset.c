// The real window, when the graphics driver resets the GPU.
#include "window/desktop.h"

#include <signal.h>

#define RED_SQUARE                                                                                 \
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><path fill='red' d='M0 0H1V1H0z'/></svg>"

static bool shows_red_on_blue(const Desktop *desktop) {
    Patch middle = desktop_look(desktop, .45, .6, .55, .7),
          edge = desktop_look(desktop, 0, .4, .03, .6);
    return middle.red > 100 && middle.green < middle.red / 2 && edge.blue > 100 && edge.red < 60;
}

TEST(the_scene_comes_back_once_and_then_it_says_why_not) {
    Desktop *desktop = *state;
    desktop->executable = "curlfield-resetting";
    home_write(desktop, "red.svg", RED_SQUARE);
    desktop_start(desktop,
                  "red.svg --background '#0000a0' --panel off --reduce-motion --record take");
    eventually(shows_red_on_blue(desktop));

    g_subprocess_send_signal(desktop->program, SIGUSR1);
    eventually(home_file_has(desktop, "errors", "was reset, so the scene has started again"));
    assert_true(home_file_has(desktop, "output", "take\n"));
    assert_true(home_file_has(desktop, "take", "red.svg"));
    assert_false(desktop_is_still(desktop));
    eventually(shows_red_on_blue(desktop));
    // The interface has its textures again, too.
    desktop_do(desktop, "key Tab");
    eventually(desktop_look(desktop, .04, .4, .06, .6).blue < 80);

    g_subprocess_send_signal(desktop->program, SIGUSR1);
    eventually(home_file_has(desktop, "errors", "if that happens again"));
    assert_int_equal(desktop_wait(desktop), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desktop_test(the_scene_comes_back_once_and_then_it_says_why_not),
    };
    return cmocka_run_group_tests(tests, desktop_setup, desktop_teardown);
}

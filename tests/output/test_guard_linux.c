// The guard for written files, with links and modes.
#include "output/program.h"

#include <glib/gstdio.h>

TEST(links_and_modes_are_respected) {
    put_file("photo.png", "a photo");
    g_autoptr(GFile) link = g_file_new_for_path("link.png");
    assert_true(g_file_make_symbolic_link(link, "photo.png", NULL, NULL));
    assert_fails(program_start(SMALL "photo.png -o link.png"), 2, "also an input");

    put_file("a.ini", "speed = 1\n");
    g_chmod("a.ini", 0600);
    program_run("--save-preset a.ini");
    GStatBuf status;
    assert_int_equal(g_stat("a.ini", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {IN_SCRATCH(links_and_modes_are_respected)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

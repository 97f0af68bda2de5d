// Children, played by this program itself, so that the tests are the same on each system.
#include "base/os.h"
#include "platform/child.h"
#include "support/test.h"

#include <glib/gstdio.h>

enum { FLOOD_BYTES = 5 << 20 };

static Child *start(ChildOptions options, const char *role) {
    g_autofree char *self = os_own_path();
    g_autoptr(GError) error = NULL;
    Child *child = child_start_with((const char *[]){self, role, NULL}, options, &error);
    assert_no_error(error);
    return child;
}

static int play(const char *role, char **words) {
    if (g_str_equal(role, "echo"))
        for (; *words; words++) printf("%s\n", *words);
    if (g_str_equal(role, "copy"))
        for (int byte; (byte = getchar()) != EOF;) putchar(byte);
    if (g_str_equal(role, "complain")) {
        fputs("first\n", stderr);
        g_autofree char *flood = g_strnfill(FLOOD_BYTES, '.');
        fwrite(flood, FLOOD_BYTES, 1, stderr);
        fputs("\nlast\n", stderr);
        return 3;
    }
    if (g_str_equal(role, "hang")) {
        fputs("whole\nhal", stdout);
        fflush(stdout);
        g_usleep(1000UL * G_USEC_PER_SEC);
    }
    if (g_str_equal(role, "abandon")) {
        Child *child = start((ChildOptions){.input = CHILD_INPUT_OURS}, "hang");
        g_free(child_await_line(child));
        _Exit(0);
    }
    return 0;
}

TEST(arguments_arrive_as_they_were_given) {
    g_autofree char *self = os_own_path();
    const char *words[] = {self,       "echo", "",     "two words", "\"",     "a\\\"b",
                           "end\\ \\", "*",    "%OS%", "$HOME;&|",  "Ünï 字", NULL};
    Child *child = child_start(words, NULL);
    for (int i = 2; words[i]; i++) {
        g_autofree char *line = child_await_line(child);
        assert_string_equal(line, words[i]);
    }
    assert_null(child_await_line(child));
    assert_true(child_is_done(child));
    assert_true(child_finish(child, NULL));
}

static uint8_t *every_byte(size_t count) {
    uint8_t *bytes = g_malloc(count);
    for (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)(i + i / 256);
    return bytes;
}

static void *send_flood(void *child) {
    g_autofree uint8_t *bytes = every_byte(FLOOD_BYTES);
    return child_write(child, bytes, FLOOD_BYTES) && child_wait(child, NULL) ? child : NULL;
}

TEST(bytes_pass_both_ways_and_mix_with_lines) {
    g_autoptr(Child) child = start((ChildOptions){.input = CHILD_INPUT_PIPE}, "copy");
    assert_true(child_write(child, "header\n", 7));
    GThread *sender = g_thread_new("send", send_flood, child);
    g_autofree char *header = child_await_line(child);
    assert_string_equal(header, "header");
    g_autofree uint8_t *sent = every_byte(FLOOD_BYTES), *got = g_malloc(FLOOD_BYTES + 1);
    assert_int_equal(child_read(child, got, FLOOD_BYTES + 1), FLOOD_BYTES);
    assert_memory_equal(got, sent, FLOOD_BYTES);
    assert_non_null(g_thread_join(sender));
}

TEST(a_file_is_its_input) {
    g_autofree char *path = g_build_filename(BINARY_DIR, "tests", "child-ïnput", NULL);
    assert_true(g_file_set_contents(path, "a\r\n\032b", 5, NULL));
    g_autoptr(Child) child = start((ChildOptions){CHILD_INPUT_FILE, path, CHILD_IS_KILLED}, "copy");
    char got[8];
    assert_int_equal(child_read(child, got, sizeof got), 5);
    assert_memory_equal(got, "a\r\n\032b", 5);
    assert_true(child_wait(child, NULL));
    g_unlink(path);
}

TEST(a_flood_of_errors_keeps_its_ends) {
    Child *child = start((ChildOptions){0}, "complain");
    assert_null(child_await_line(child));
    g_autoptr(GError) ending = NULL, error = NULL;
    assert_false(child_wait(child, &ending));
    assert_string_equal(ending->message, "stopped with status 3");
    assert_true(g_str_has_prefix(child_errors(child), "first\n"));
    assert_between((double)strlen(child_errors(child)), 10, 10000);
    assert_false(child_finish(child, &error));
    assert_string_equal(error->message, "last");
}

static void *await_line(void *child) {
    return child_await_line(child);
}

TEST(half_a_line_does_not_block_and_stopping_ends_a_read) {
    g_autoptr(Child) child = start((ChildOptions){0}, "hang");
    g_free(child_await_line(child));
    assert_null(child_read_line(child));
    assert_false(child_is_done(child));
    GThread *reader = g_thread_new("read", await_line, child);
    child_stop(child);
    assert_null(g_thread_join(reader));
    assert_false(child_wait(child, NULL));
}

// The grandchild holds the pipe open, and never reads it.
TEST(a_child_ends_with_its_parent) {
    g_autoptr(Child) child = start((ChildOptions){.input = CHILD_INPUT_PIPE}, "abandon");
    g_autofree uint8_t *bytes = every_byte(FLOOD_BYTES);
    assert_false(child_write(child, bytes, FLOOD_BYTES));
}

TEST(a_missing_program_is_told_apart) {
    g_autoptr(GError) error = NULL;
    assert_null(child_start((const char *[]){"curlfield-absent", NULL}, &error));
    assert_true(g_error_matches(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT));
}

int main(int argc, char **argv) {
    if (argc > 1) return play(argv[1], argv + 2);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_arrive_as_they_were_given),
        cmocka_unit_test(bytes_pass_both_ways_and_mix_with_lines),
        cmocka_unit_test(a_file_is_its_input),
        cmocka_unit_test(a_flood_of_errors_keeps_its_ends),
        cmocka_unit_test(half_a_line_does_not_block_and_stopping_ends_a_read),
        cmocka_unit_test(a_child_ends_with_its_parent),
        cmocka_unit_test(a_missing_program_is_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "output/program.h"

void result_clear(Result *result) {
    g_free(result->output);
    g_free(result->errors);
}

GSubprocess *program_start(const char *arguments) {
    g_autofree char *command = g_strconcat("'" BINARY_DIR "/curlfield' ", arguments, NULL);
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    GSubprocess *process =
        g_subprocess_newv((const char **)words,
                          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL);
    assert_non_null(process);
    return process;
}

Result program_finish(GSubprocess *process) {
    Result result = {0};
    assert_true(
        g_subprocess_communicate_utf8(process, NULL, NULL, &result.output, &result.errors, NULL));
    assert_true(g_subprocess_get_if_exited(process));
    result.status = g_subprocess_get_exit_status(process);
    g_object_unref(process);
    return result;
}

void program_run(const char *arguments) {
    g_autofree char *quiet = g_strconcat("--progress ", arguments, NULL);
    g_auto(Result) result = program_finish(program_start(quiet));
    assert_string_equal(result.errors, "");
    assert_int_equal(result.status, 0);
}

void assert_fails(GSubprocess *process, int status, const char *words) {
    g_auto(Result) result = program_finish(process);
    assert_contains(result.errors, words);
    assert_int_equal(result.status, status);
    assert_true(g_str_has_prefix(result.errors, "curlfield: "));
    assert_ptr_equal(strchr(result.errors, '\n') + 1, strchr(result.errors, '\0'));
}

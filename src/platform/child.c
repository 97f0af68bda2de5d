#include "platform/child.h"

#include "platform/system.h"

struct Child {
    GSubprocess *process;
    GString *output, *errors; // read, and not yet passed on
    bool has_ended;
};

Child *child_start(const char *const *arguments, GError **error) {
    GSubprocess *process = system_start(arguments, error);
    if (!process) return NULL;
    Child *child = g_new(Child, 1);
    *child = (Child){process, g_string_new(NULL), g_string_new(NULL), false};
    return child;
}

// Appends what the pipe holds now. True at its end.
static bool drain(GInputStream *pipe, GString *text) {
    g_autoptr(GError) error = NULL;
    char bytes[4096];
    gssize count = 0;
    while ((count = g_pollable_input_stream_read_nonblocking((GPollableInputStream *)pipe, bytes,
                                                             sizeof bytes, NULL, &error)) > 0)
        g_string_append_len(text, bytes, count);
    return !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
}

char *child_read_line(Child *child) {
    child->has_ended = drain(g_subprocess_get_stdout_pipe(child->process), child->output);
    drain(g_subprocess_get_stderr_pipe(child->process), child->errors);
    const char *end = strchr(child->output->str, '\n');
    if (!end) return NULL;
    char *line = g_strndup(child->output->str, (size_t)(end - child->output->str));
    g_string_erase(child->output, 0, end - child->output->str + 1);
    return line;
}

bool child_is_done(const Child *child) {
    return child->has_ended && !strchr(child->output->str, '\n');
}

bool child_finish(Child *child, GError **error) {
    if (!child) return true;
    if (!child->has_ended) system_interrupt(child->process);
    bool has_succeeded = g_subprocess_wait_check(child->process, NULL, NULL);
    drain(g_subprocess_get_stderr_pipe(child->process), child->errors);
    const char *errors = g_strchomp(child->errors->str), *last_break = strrchr(errors, '\n');
    if (last_break) errors = last_break + 1;
    if (!has_succeeded)
        g_set_error_literal(error, CURLFIELD_ERROR, ERROR_FAILED, *errors ? errors : "it stopped");
    g_string_free(child->output, true);
    g_string_free(child->errors, true);
    g_object_unref(child->process);
    g_free(child);
    return has_succeeded;
}

#include "platform/child.h"

#include "platform/process.h"

enum { BLOCK_BYTES = 4096, KEPT_ERROR_BYTES = 4096 }; // the latter at each end

struct Child {
    Process *process;
    GString *unread; // of its output
    bool has_output_ended;
    GThread *listener; // owns `errors`; NULL once the child has been waited for
    GString *errors;
};

// Reads to the end, so that a flood of complaints cannot block the child.
static void *listen_for_errors(void *context) {
    Child *child = context;
    GString *errors = child->errors;
    char block[BLOCK_BYTES];
    gssize count = 0;
    while ((count = process_read(child->process, PROCESS_ERRORS, block, sizeof block, true)) > 0) {
        g_string_append_len(errors, block, count);
        gssize excess = (gssize)errors->len - 2 * KEPT_ERROR_BYTES;
        if (excess > 0) g_string_erase(errors, KEPT_ERROR_BYTES, excess);
    }
    g_strstrip(errors->str);
    return NULL;
}

Child *child_start_with(const char *const *arguments, ChildOptions options, GError **error) {
    g_autofree char *program = g_find_program_in_path(arguments[0]);
    if (!program) {
        g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT, "the %s program was not found",
                    arguments[0]);
        return NULL;
    }
    Process *process = process_start(program, arguments, options, error);
    if (!process) return NULL;
    Child *child = g_new(Child, 1);
    *child =
        (Child){.process = process, .unread = g_string_new(NULL), .errors = g_string_new(NULL)};
    if (options.ending != CHILD_STAYS)
        child->listener = g_thread_new("errors", listen_for_errors, child);
    return child;
}

Child *child_start(const char *const *arguments, GError **error) {
    return child_start_with(arguments, (ChildOptions){.ending = CHILD_IS_ASKED}, error);
}

static size_t read_output(Child *child, void *into, size_t most, bool may_wait) {
    gssize count = process_read(child->process, PROCESS_OUTPUT, into, most, may_wait);
    child->has_output_ended = count == 0;
    return (size_t)MAX(count, 0);
}

size_t child_read(Child *child, void *into, size_t bytes) {
    size_t done = MIN(bytes, child->unread->len);
    if (done) memcpy(into, child->unread->str, done);
    g_string_erase(child->unread, 0, (gssize)done);
    while (done < bytes && !child->has_output_ended)
        done += read_output(child, (char *)into + done, bytes - done, true);
    return done;
}

static const char *line_end(const Child *child) {
    return memchr(child->unread->str, '\n', child->unread->len);
}

static char *take_line(Child *child, bool may_wait) {
    const char *end = NULL;
    while (!(end = line_end(child))) {
        char block[BLOCK_BYTES];
        size_t count = read_output(child, block, sizeof block, may_wait);
        if (!count) return NULL;
        g_string_append_len(child->unread, block, (gssize)count);
    }
    gssize length = end - child->unread->str;
    char *line = g_strndup(child->unread->str, (size_t)length);
    g_string_erase(child->unread, 0, length + 1);
    return line;
}

char *child_read_line(Child *child) {
    return take_line(child, false);
}

char *child_await_line(Child *child) {
    return take_line(child, true);
}

bool child_is_done(const Child *child) {
    return child->has_output_ended && !line_end(child);
}

bool child_write(Child *child, const void *data, size_t bytes) {
    return process_write(child->process, data, bytes);
}

void child_stop(Child *child) {
    process_stop(child->process);
}

bool child_wait(Child *child, GError **error) {
    bool has_succeeded = process_wait(child->process, error);
    g_clear_pointer(&child->listener, g_thread_join);
    return has_succeeded;
}

const char *child_errors(const Child *child) {
    return child->errors->str;
}

void child_destroy(Child *child) {
    if (!child) return;
    if (child->listener) {
        child_stop(child);
        child_wait(child, NULL);
    }
    process_free(child->process);
    g_string_free(child->unread, true);
    g_string_free(child->errors, true);
    g_free(child);
}

bool child_finish(Child *child, GError **error) {
    if (!child) return true;
    if (!child->has_output_ended) child_stop(child);
    g_autoptr(GError) ending = NULL;
    bool has_succeeded = child_wait(child, &ending);
    const char *errors = child_errors(child), *last_break = strrchr(errors, '\n');
    if (!has_succeeded && *errors)
        (void)error_fail(error, "%s", last_break ? last_break + 1 : errors);
    else if (!has_succeeded)
        (void)error_fail(error, "it %s", ending->message);
    child_destroy(child);
    return has_succeeded;
}

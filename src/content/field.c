#include "content/field.h"

#include "base/embedded.h"
#include "base/file_guard.h"
#include "gpu/program.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { LARGEST_FIELD = 256 << 10, PROBE_SIDE = 32, PROBES = PROBE_SIDE * PROBE_SIDE };

static bool read_small_file(const char *path, char **text, size_t *size, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0) {
        int cause = errno;
        g_autofree char *example = g_strdup_printf("assets/fields/%s.glsl", path);
        *text = g_strdup(embedded_file(example, size));
        return *text ||
               error_fail(error, "%s: %s; give a GLSL file, or an example's name from --help", path,
                          g_strerror(cause));
    }
    if (!S_ISREG(status.st_mode))
        return error_fail(error, "%s: not a file; give a GLSL file", path);
    if (status.st_size > LARGEST_FIELD)
        return error_fail(error, "%s: a field may be at most %d KiB of GLSL", path,
                          LARGEST_FIELD >> 10);
    return g_file_get_contents(path, text, size, error);
}

// Whatever its line ends. Free with g_free.
static char *read_text(const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!read_small_file(path, &bytes, &size, error)) return NULL;
    if (strlen(bytes) != size) {
        g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED,
                    "%s: not UTF-8 text; save the GLSL as UTF-8", path);
        return NULL;
    }
    GString *text = g_string_new(bytes);
    g_string_replace(text, "\r\n", "\n", 0);
    // GLSL is ASCII. Anything else is a byte order mark, an odd space or part of a comment.
    for (char *letter = text->str; *letter; letter++)
        if (*letter & 0x80) *letter = ' ';
    return g_strdelimit(g_string_free(text, false), "\r", '\n');
}

// Particles vanish where a field gives NaN or infinity.
static bool try_out(const Field *field, const ContentHost *host, GError **error) {
    Gpu *gpu = host->gpu;
    if (!g_regex_match_simple("\\bfield\\s*\\(", field->text, G_REGEX_RAW, 0))
        return error_fail(error, "%s: there is no function vec3 field(vec3 p, float t); add it",
                          field->path);
    if (field->is_built_in) return true;
    ProgramParams program = gpu_pass_program(gpu, "sim/field_probe.glsl");
    program.parts.user_name = field->path;
    program.parts.user_text = field->text;
    float results[PROBES] = {0};
    if (gpu_use(gpu, &program)) {
        Texture probes = texture_create(gpu, GL_R32F, (Size){PROBE_SIDE, PROBE_SIDE});
        gpu_run_pass(gpu, &probes);
        texture_read(gpu, &probes, GL_FLOAT, results);
        texture_destroy(gpu, &probes);
    }
    if (!gpu_check(gpu, error)) return false;
    int lost = 0;
    for (int i = 0; i < PROBES; i++) lost += results[i] > 0;
    const char *cure = "look for a division by zero, or the root or logarithm of a negative number";
    if (lost == PROBES)
        return error_fail(error, "%s: field() returns NaN or infinity everywhere; %s", field->path,
                          cure);
    if (lost)
        g_queue_push_tail(
            host->problems,
            notice_new(
                "%s: field() returns NaN or infinity in about %d%% of the view, where particles vanish; %s",
                field->path, MAX(100 * lost / PROBES, 1), cure));
    return true;
}

bool field_open(Field *field, const char *path, const char *text, const ContentHost *host,
                GError **error) {
    file_guard_protect(path, NULL);
    *field = (Field){
        .path = g_strdup(path),
        .text = text ? g_strdup(text) : read_text(path, error),
        .is_built_in = !text && !g_file_test(path, G_FILE_TEST_EXISTS),
    };
    if (field->text && try_out(field, host, error)) return true;
    field_clear(field);
    return false;
}

void field_clear(Field *field) {
    g_free(field->path);
    g_free(field->text);
    *field = (Field){0};
}

void field_watch_reset(FieldWatch *watch, const char *path) {
    g_free(watch->last_seen);
    *watch = (FieldWatch){.last_seen = path ? read_text(path, NULL) : NULL};
}

const char *field_watch_poll(FieldWatch *watch, const char *path) {
    gint64 now = g_get_monotonic_time();
    if (now < watch->next_look) return NULL;
    watch->next_look = now + G_USEC_PER_SEC / 5;
    // While an editor saves, the file can be missing or empty for a moment.
    g_autofree char *text = read_text(path, NULL);
    if (!text || !*text || g_strcmp0(text, watch->last_seen) == 0) return NULL;
    g_free(watch->last_seen);
    return watch->last_seen = g_steal_pointer(&text);
}

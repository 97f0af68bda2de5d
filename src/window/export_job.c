#include "window/export_job.h"

#include "base/os.h"
#include "export/progress.h"
#include "export/screenshot.h"
#include "platform/system.h"
#include "settings/number.h"

#include <glib/gstdio.h>

static bool write_scratch_take(ExportJob *job, Player *player, GError **error) {
    int descriptor = g_file_open_tmp("curlfield-XXXXXX.take", &job->scratch_take, error);
    return descriptor >= 0 && g_close(descriptor, error) &&
           player_save(player, job->scratch_take, error);
}

static void add_number(GPtrArray *words, const char *option, double value) {
    g_autofree char *number = number_format(value);
    g_ptr_array_add(words, g_strconcat(option, number, NULL));
}

static char **command_for(const ExportJob *job, const char *take, const ExportOrder *order) {
    GPtrArray *words = g_ptr_array_new();
    g_ptr_array_add(words, os_own_path());
    g_ptr_array_add(words, g_strdup("--progress"));
    g_ptr_array_add(words, g_strconcat("--replay=", take, NULL));
    g_ptr_array_add(words, g_strconcat("--output=", job->path, NULL));
    g_ptr_array_add(words, g_strdup_printf("--size=%dx%d", order->size.width, order->size.height));
    if (order->particles)
        g_ptr_array_add(words, g_strconcat("--particles=", order->particles, NULL));
    if (!order->of_take && order->seconds >= 0) add_number(words, "--duration=", order->seconds);
    if (order->fps > 0) add_number(words, "--fps=", order->fps);
    if (order->loop) g_ptr_array_add(words, g_strdup("--loop"));
    if (order->is_deep) g_ptr_array_add(words, g_strdup("--16-bit"));
    if (order->transparent) g_ptr_array_add(words, g_strdup("--transparent"));
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, false);
}

bool export_job_start(ExportJob *job, Player *player, const char *take, const ExportOrder *order,
                      GError **error) {
    *job = (ExportJob){.seconds_left = -1};
    g_autofree char *suffix = g_strconcat(".", order->extension, NULL);
    job->path =
        screenshot_claim_path(order->moves ? G_USER_DIRECTORY_VIDEOS : G_USER_DIRECTORY_PICTURES,
                              order->name, suffix, error);
    if (job->path && (take || write_scratch_take(job, player, error))) {
        g_auto(GStrv) command = command_for(job, take ? take : job->scratch_take, order);
        job->child = child_start((const char *const *)command, error);
    }
    if (job->child) return true;
    g_free(export_job_finish(job, NULL));
    return false;
}

bool export_job_poll(ExportJob *job) {
    for (char *line; (line = child_read_line(job->child)); g_free(line))
        progress_parse(line, &job->progress, &job->seconds_left);
    return child_is_done(job->child);
}

char *export_job_finish(ExportJob *job, GError **error) {
    bool is_made = job->child && child_finish(job->child, error);
    if (error && *error && g_str_has_prefix((*error)->message, "curlfield: ")) {
        char *message = (*error)->message;
        (*error)->message = g_strconcat("the export failed: ", strchr(message, ' ') + 1, NULL);
        g_free(message);
    }
    if (job->scratch_take) g_unlink(job->scratch_take);
    if (job->path && !is_made) g_unlink(job->path);
    char *path = is_made ? g_steal_pointer(&job->path) : NULL;
    g_free(job->path);
    g_free(job->scratch_take);
    *job = (ExportJob){0};
    return path;
}

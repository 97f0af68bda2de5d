#include "export/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define LINE_START "progress "
#define ERASE_LINE "\r\033[K"

char *progress_format_time(double seconds) {
    int whole = (int)ceil(MIN(seconds, 1e9));
    if (whole < 60) return g_strdup_printf("%d s", whole);
    if (whole < 3600) return g_strdup_printf("%d min %d s", whole / 60, whole % 60);
    return g_strdup_printf("%d h %d min", whole / 3600, whole / 60 % 60);
}

static void show(ProgressReport *progress, double part, double seconds_left) {
    if (progress->is_for_program) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        printf(LINE_START "%s %.0f\n", g_ascii_formatd(text, sizeof text, "%.4f", part),
               ceil(seconds_left));
        fflush(stdout);
        return;
    }
    g_autofree char *left = progress_format_time(seconds_left);
    // The name is cut short so that the line does not wrap, which would defeat the erasing.
    fprintf(stderr,
            progress->is_on_terminal ? ERASE_LINE "%.48s: %d%%, %s left" : "%s: %d%%, %s left\n",
            progress->name, (int)(100 * part), left);
}

void progress_update(ProgressReport *progress, double part) {
    gint64 now = g_get_monotonic_time();
    if (!progress->started) {
        progress->started = progress->shown = now;
        progress->first_part = part;
        progress->is_on_terminal = !progress->is_for_program && isatty(STDERR_FILENO);
        if (progress->is_for_program) show(progress, part, -1);
    }
    double elapsed = (double)(now - progress->started) / G_USEC_PER_SEC;
    // A log gets its lines ever more rarely.
    bool is_watched = progress->is_for_program || progress->is_on_terminal;
    double interval = is_watched ? 0.2 : CLAMP(elapsed / 4, 1, 60);
    if ((double)(now - progress->shown) < interval * G_USEC_PER_SEC || part <= progress->first_part)
        return;
    progress->shown = now;
    show(progress, part, elapsed * (1 - part) / (part - progress->first_part));
}

void progress_end(const ProgressReport *progress) {
    if (progress->is_on_terminal) fputs(ERASE_LINE, stderr);
}

bool progress_parse(const char *line, double *part, double *seconds_left) {
    if (!g_str_has_prefix(line, LINE_START)) return false;
    char *rest = NULL;
    *part = g_ascii_strtod(line + strlen(LINE_START), &rest);
    *seconds_left = g_ascii_strtod(rest, NULL);
    return true;
}

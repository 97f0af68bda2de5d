#include "offline/output_signals.h"

static void append_number(GString *text, const char *format, double value, char after) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, value));
    g_string_append_c(text, after);
}

static char after_column(Signal signal) {
    return signal + 1 < SIGNAL_COUNT ? ',' : '\n';
}

bool signals_write(const Song *song, double fps, int64_t frames, AtomicFiles *files,
                   const char *path, GError **error) {
    g_auto(AtomicFile) file = {0};
    if (!atomic_file_open(&file, files, path, error)) return false;
    g_autoptr(GString) text = g_string_new("time,");
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
        g_string_append_printf(text, "%s%c", signal_name(signal), after_column(signal));
    for (int64_t frame = 0; frame < frames; frame++) {
        double time = (double)frame / fps;
        Signals signals = song_signals(song, time);
        signals.value[SIGNAL_WAVE] = signal_wave(time, 0);
        append_number(text, "%.6f", time, ',');
        for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
            append_number(text, "%.3f", signals.value[signal], after_column(signal));
        if (text->len < 1 << 16 && frame + 1 < frames) continue;
        if (!atomic_file_write(&file, text->str, text->len, error)) return false;
        g_string_truncate(text, 0);
    }
    return atomic_file_commit(&file, error);
}

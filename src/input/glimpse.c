#include "input/glimpse.h"

#include <glib.h>
#include <math.h>

#define PREFIX "picture "

char *glimpse_format(const Glimpse *glimpse) {
    char time[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(time, sizeof time, "%.5f", glimpse->time);
    g_autofree char *pixels =
        g_base64_encode((const guchar *)glimpse->pixels, sizeof glimpse->pixels);
    return g_strconcat(PREFIX, time, " ", pixels, NULL);
}

bool glimpse_parse(const char *line, Glimpse *glimpse) {
    if (!g_str_has_prefix(line, PREFIX)) return false;
    char *rest = NULL;
    double time = g_ascii_strtod(line + strlen(PREFIX), &rest);
    size_t length = 0;
    g_autofree guchar *pixels = g_base64_decode(rest, &length);
    if (length != sizeof glimpse->pixels || !isfinite(time)) return false;
    glimpse->time = time;
    memcpy(glimpse->pixels, pixels, length);
    return true;
}

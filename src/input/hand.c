#include "input/hand.h"

#include <glib.h>
#include <math.h>
#include <string.h>

const unsigned char hand_bones[HAND_BONES][2] = {
    {0, 1},   {1, 2},   {2, 3},   {3, 4},   {5, 6},   {6, 7},   {7, 8},
    {9, 10},  {10, 11}, {11, 12}, {13, 14}, {14, 15}, {15, 16}, {17, 18},
    {18, 19}, {19, 20}, {0, 5},   {5, 9},   {9, 13},  {13, 17}, {17, 0},
};

static void append_number(GString *line, const char *before, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(line, before);
    g_string_append(line, g_ascii_formatd(digits, sizeof digits, "%.5f", number));
}

char *hand_frame_format(const HandFrame *frame) {
    GString *line = g_string_new(NULL);
    append_number(line, "{\"time\": ", frame->time);
    g_string_append(line, ", \"hands\": [");
    for (int hand = 0; hand < frame->count; hand++) {
        g_string_append(line, hand ? ", [" : "[");
        for (int i = 0; i < HAND_LANDMARKS; i++) {
            const float *landmark = frame->hands[hand].landmarks[i];
            append_number(line, i ? ", [" : "[", landmark[0]);
            append_number(line, ", ", landmark[1]);
            append_number(line, ", ", landmark[2]);
            g_string_append_c(line, ']');
        }
        g_string_append_c(line, ']');
    }
    g_string_append_c(line, ']');
    if (frame->aspect > 0) append_number(line, ", \"aspect\": ", frame->aspect);
    g_string_append_c(line, '}');
    return g_string_free(line, false);
}

// Steps over `word`, and the commas and spaces before it.
static bool take_word(const char **rest, const char *word) {
    *rest += strspn(*rest, ", ");
    if (!g_str_has_prefix(*rest, word)) return false;
    *rest += strlen(word);
    return true;
}

static bool take_number(const char **rest, double most, double *number) {
    const char *start = *rest + strspn(*rest, ", ");
    char *end = NULL;
    *number = g_ascii_strtod(start, &end);
    *rest = end;
    return end != start && fabs(*number) <= most;
}

static bool take_float(const char **rest, float *value) {
    double number = 0;
    if (!take_number(rest, 1e4, &number)) return false;
    *value = (float)number;
    return true;
}

static bool take_hand(const char **rest, Hand *hand) {
    for (int i = 0; i < HAND_LANDMARKS; i++) {
        if (!take_word(rest, "[")) return false;
        for (int axis = 0; axis < 3; axis++)
            if (!take_float(rest, &hand->landmarks[i][axis])) return false;
        if (!take_word(rest, "]")) return false;
    }
    return take_word(rest, "]");
}

bool hand_frame_parse(const char *line, HandFrame *frame) {
    *frame = (HandFrame){0};
    if (!take_word(&line, "{\"time\":") || !take_number(&line, 1e12, &frame->time) ||
        !take_word(&line, "\"hands\": ["))
        return false;
    while (frame->count < MOST_HANDS && take_word(&line, "["))
        if (!take_hand(&line, &frame->hands[frame->count++])) return false;
    if (!take_word(&line, "]")) return false;
    if (take_word(&line, "\"aspect\":") && !take_float(&line, &frame->aspect)) return false;
    return take_word(&line, "}");
}

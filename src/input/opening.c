#include "input/opening.h"

static void free_text(void *event) {
    g_free((char *)((Event *)event)->text);
}

GArray *events_copy(Events events) {
    GArray *copies = g_array_new(false, false, sizeof(Event));
    g_array_set_clear_func(copies, free_text);
    for (int i = 0; i < events.count; i++) {
        Event copy = events.each[i];
        copy.text = g_strdup(copy.text);
        g_array_append_val(copies, copy);
    }
    return copies;
}

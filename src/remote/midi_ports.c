#include "remote/midi_ports.h"

#include <rtmidi_c.h>

enum { MOST_WAITING = 4096, LONGEST_NAME = 256 };

struct MidiPorts {
    char *wanted; // case-folded; empty for all
    RtMidiInPtr lister;
    GHashTable *open; // RtMidiInPtr, by name
    GAsyncQueue *messages;
    gint64 next_scan;
    bool has_scanned;
};

static void free_input(void *input) {
    RtMidiInPtr device = input;
    if (device->data) rtmidi_in_cancel_callback(device);
    rtmidi_in_free(device);
}

// RtMidi's own choice would pass over a system that has no devices yet.
static RtMidiInPtr create_lister(void) {
    enum RtMidiApi apis[RTMIDI_API_NUM];
    int count = rtmidi_get_compiled_api(apis, G_N_ELEMENTS(apis));
    for (int i = 0; i < count; i++) {
        RtMidiInPtr lister = rtmidi_in_create(apis[i], "curlfield", 1);
        if (lister->ptr) return lister;
        rtmidi_in_free(lister);
    }
    return NULL;
}

MidiPorts *midi_ports_open(const char *wanted, GError **error) {
    RtMidiInPtr lister = create_lister();
    if (!lister) {
        g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED, "this system offers no MIDI");
        return NULL;
    }
    g_autofree char *valid = g_utf8_make_valid(wanted, -1);
    MidiPorts *ports = g_new(MidiPorts, 1);
    *ports = (MidiPorts){
        .wanted = g_utf8_casefold(g_ascii_strcasecmp(valid, MIDI_ALL) == 0 ? "" : valid, -1),
        .lister = lister,
        .open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_input),
        .messages = g_async_queue_new_full(g_free),
    };
    return ports;
}

void midi_ports_close(MidiPorts *ports) {
    if (!ports) return;
    g_hash_table_unref(ports->open);
    rtmidi_in_free(ports->lister);
    g_async_queue_unref(ports->messages);
    g_free(ports->wanted);
    g_free(ports);
}

// On RtMidi's thread.
static void receive(double since, const unsigned char *bytes, size_t size, void *messages) {
    (void)since;
    if (size < 1 || size > 3 || g_async_queue_length(messages) >= MOST_WAITING) return;
    MidiMessage message = {.status = bytes[0],
                           .time = (double)g_get_monotonic_time() / G_USEC_PER_SEC};
    memcpy(message.data, bytes + 1, size - 1);
    g_async_queue_push(messages, g_memdup2(&message, sizeof message));
}

// NULL if it has just gone.
static char *name_of_port(RtMidiInPtr device, unsigned number) {
    char name[LONGEST_NAME] = "";
    rtmidi_get_port_name(device, number, name, &(int){sizeof name});
    return *name ? g_utf8_make_valid(name, -1) : NULL;
}

// Another program may hold a device; it is then tried again at the next scan.
static bool open_port(MidiPorts *ports, unsigned number, const char *name) {
    RtMidiInPtr input = rtmidi_in_create(rtmidi_in_get_current_api(ports->lister), "curlfield", 1);
    if (input->ok) {
        rtmidi_in_ignore_types(input, true, false, true);
        rtmidi_in_set_callback(input, receive, ports->messages);
        rtmidi_open_port(input, number, "in");
    }
    if (!input->ok) {
        free_input(input);
        return false;
    }
    g_hash_table_insert(ports->open, g_strdup(name), input);
    return true;
}

static void add_news(GString *news, const char *name, const char *what) {
    g_string_append_printf(news, "%sMIDI: %s %s", news->len ? "\n" : "", name, what);
}

char *midi_ports_scan(MidiPorts *ports) {
    if (g_get_monotonic_time() < ports->next_scan) return NULL;
    ports->next_scan = g_get_monotonic_time() + G_USEC_PER_SEC;
    GString *news = g_string_new(NULL);
    g_autoptr(GHashTable) present = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned count = rtmidi_get_port_count(ports->lister);
    for (unsigned i = 0; i < count && count != G_MAXUINT; i++) {
        char *name = name_of_port(ports->lister, i);
        if (!name) continue;
        g_autofree char *folded = g_utf8_casefold(name, -1);
        if (strstr(folded, ports->wanted) && !g_hash_table_contains(ports->open, name) &&
            open_port(ports, i, name))
            add_news(news, name, "is connected");
        g_hash_table_add(present, name);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, ports->open);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
        if (g_hash_table_contains(present, name)) continue;
        add_news(news, name, "is gone; waiting for it");
        g_hash_table_iter_remove(&each);
    }
    if (!ports->has_scanned && !news->len && *ports->wanted)
        add_news(news, ports->wanted, "is not connected; waiting for it");
    ports->has_scanned = true;
    return g_string_free(news, news->len == 0);
}

int midi_ports_count(const MidiPorts *ports) {
    return (int)g_hash_table_size(ports->open);
}

bool midi_ports_read(MidiPorts *ports, MidiMessage *message) {
    g_autofree MidiMessage *next = g_async_queue_try_pop(ports->messages);
    if (next) *message = *next;
    return next;
}

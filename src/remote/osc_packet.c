#include "remote/osc_packet.h"

#include "settings/number.h"

#include <lo/lo.h>
#include <math.h>

enum { MOST_ARGUMENTS = 32, DEEPEST_BUNDLE = 8, BUNDLE_HEAD = 16 };

// As a take would write it, or NULL. `value` is aligned to four bytes only.
static char *word_of(char type, const void *value) {
    lo_arg copy = {0};
    if (strchr("ifhd", type)) memcpy(&copy, value, strchr("if", type) ? 4 : 8);
    switch (type) {
    case LO_INT32: return g_strdup_printf("%d", copy.i);
    case LO_INT64: return g_strdup_printf("%" G_GINT64_FORMAT, (gint64)copy.h);
    case LO_FLOAT: return isfinite(copy.f) ? number_format_float(copy.f) : NULL;
    case LO_DOUBLE: return isfinite(copy.d) ? number_format(copy.d) : NULL;
    case LO_STRING:
    case LO_SYMBOL: return g_strdup(value);
    case LO_TRUE:
    case LO_INFINITUM: return g_strdup("1"); // an impulse
    case LO_FALSE: return g_strdup("0");
    default: return NULL;
    }
}

static bool read_message(const char *path, lo_message message, Request *request, GError **error) {
    if (!g_str_has_prefix(path, OSC_ROOT))
        return error_usage(error, "addresses begin with " OSC_ROOT);
    int count = lo_message_get_argc(message);
    if (count > MOST_ARGUMENTS) return error_usage(error, "it has too many arguments");
    g_auto(GStrv) words = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        words[i] = word_of(lo_message_get_types(message)[i], lo_message_get_argv(message)[i]);
        if (!words[i]) return error_usage(error, "argument %d is no number or text", i + 1);
    }
    return request_parse(request, path + strlen(OSC_ROOT), (const char *const *)words, error);
}

static void refuse(RequestSink sink) {
    g_autoptr(GError) fault =
        g_error_new_literal(CURLFIELD_ERROR, ERROR_USAGE, "a packet was not OSC");
    sink.receive(sink.context, NULL, fault);
}

static void read_element(char *data, size_t size, int depth, RequestSink sink);

static void read_bundle(char *data, size_t size, int depth, RequestSink sink) {
    for (size_t at = BUNDLE_HEAD; at < size;) {
        guint32 length = 0;
        if (size - at >= sizeof length) memcpy(&length, data + at, sizeof length);
        length = GUINT32_FROM_BE(length);
        at += sizeof length;
        if (!length || length % 4 || length > size - at) {
            refuse(sink);
            return;
        }
        read_element(data + at, length, depth + 1, sink);
        at += length;
    }
}

static void read_element(char *data, size_t size, int depth, RequestSink sink) {
    if (size >= BUNDLE_HEAD && memcmp(data, "#bundle", 8) == 0 && depth < DEEPEST_BUNDLE) {
        read_bundle(data, size, depth, sink);
        return;
    }
    lo_message message = size % 4 == 0 ? lo_message_deserialise(data, size, NULL) : NULL;
    if (!message) {
        refuse(sink);
        return;
    }
    Request request;
    g_autoptr(GError) fault = NULL;
    if (!read_message(data, message, &request, &fault)) g_prefix_error(&fault, "%s: ", data);
    lo_message_free(message);
    sink.receive(sink.context, fault ? NULL : &request, fault);
}

void osc_packet_read(char *packet, size_t size, RequestSink sink) {
    read_element(packet, size, 0, sink);
}

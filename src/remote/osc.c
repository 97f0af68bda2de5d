#include "remote/osc.h"

#include "remote/osc_packet.h"

#include <gio/gio.h>
#include <gio/gnetworking.h>

enum { LARGEST_PACKET = 65536, BUFFER_BYTES = 4 << 20 };

struct Osc {
    GSocket *socket;
    GCancellable *stop;
    GThread *thread;

    GMutex lock;
    GArray *inbox; // of Request
    OscStatus status;
};

static GSocketAddress *parse_address(const char *where, GError **error) {
    const char *colon = strrchr(where, ':');
    g_autofree char *host =
        colon ? g_strndup(where, (size_t)(colon - where)) : g_strdup("localhost");
    const char *numbers = g_ascii_strcasecmp(host, "localhost") == 0
                              ? "127.0.0.1"
                              : g_strstrip(g_strdelimit(host, "[]", ' '));
    guint64 port = 0;
    GSocketAddress *address =
        g_ascii_string_to_unsigned(colon ? colon + 1 : where, 10, 0, G_MAXUINT16, &port, NULL)
            ? g_inet_socket_address_new_from_string(numbers, (guint)port)
            : NULL;
    if (!address)
        g_set_error(
            error, CURLFIELD_ERROR, ERROR_USAGE,
            "--osc: '%s' is not a port such as 9000, nor an address and a port such as 192.168.1.5:9000",
            where);
    return address;
}

bool osc_check_address(const char *where, GError **error) {
    g_autoptr(GSocketAddress) address = parse_address(where, error);
    return address;
}

static void count_drop(Osc *osc, const char *why) {
    g_autofree char *valid = g_utf8_make_valid(why, MIN((gssize)strlen(why), 150));
    osc->status.dropped++;
    g_strlcpy(osc->status.last_fault, valid, sizeof osc->status.last_fault);
}

static void receive(void *context, Request *request, const GError *fault) {
    Osc *osc = context;
    g_mutex_lock(&osc->lock);
    if (fault) {
        count_drop(osc, fault->message);
    } else {
        requests_add(osc->inbox, request);
        osc->status.taken++;
    }
    g_mutex_unlock(&osc->lock);
}

static void *listen_on(void *context) {
    Osc *osc = context;
    g_autofree char *packet = g_malloc(LARGEST_PACKET);
    while (!g_cancellable_is_cancelled(osc->stop)) {
        gssize size = g_socket_receive(osc->socket, packet, LARGEST_PACKET, osc->stop, NULL);
        if (size >= 0) osc_packet_read(packet, (size_t)size, (RequestSink){receive, osc});
    }
    return NULL;
}

Osc *osc_open(const char *where, GError **error) {
    g_autoptr(GSocketAddress) address = parse_address(where, error);
    if (!address) return NULL;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GSocket) socket = g_socket_new(g_socket_address_get_family(address),
                                             G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, &cause);
    g_autoptr(GSocketAddress) bound = socket && g_socket_bind(socket, address, false, &cause)
                                          ? g_socket_get_local_address(socket, &cause)
                                          : NULL;
    if (!bound) {
        g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED, "cannot listen for OSC on %s: %s", where,
                    cause->message);
        return NULL;
    }
    g_socket_set_option(socket, SOL_SOCKET, SO_RCVBUF, BUFFER_BYTES, NULL);

    Osc *osc = g_new0(Osc, 1);
    g_autofree char *name = g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(bound));
    g_strlcpy(osc->status.address, name, sizeof osc->status.address);
    osc->status.is_public = !g_inet_address_get_is_loopback(
        g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(bound)));
    osc->socket = g_steal_pointer(&socket);
    osc->stop = g_cancellable_new();
    osc->inbox = requests_new();
    g_mutex_init(&osc->lock);
    osc->thread = g_thread_new("osc", listen_on, osc);
    return osc;
}

void osc_close(Osc *osc) {
    if (!osc) return;
    g_cancellable_cancel(osc->stop);
    g_thread_join(osc->thread);
    g_object_unref(osc->stop);
    g_object_unref(osc->socket);
    g_array_unref(osc->inbox);
    g_mutex_clear(&osc->lock);
    g_free(osc);
}

bool osc_deliver(Osc *osc, UserSink sink) {
    g_mutex_lock(&osc->lock);
    g_autoptr(GArray) requests = osc->inbox;
    osc->inbox = requests_new();
    g_mutex_unlock(&osc->lock);

    int refused = requests_send(requests, sink);
    g_mutex_lock(&osc->lock);
    osc->status.taken -= refused;
    while (refused-- > 0) count_drop(osc, OSC_ROOT "preset: no preset has that name");
    g_mutex_unlock(&osc->lock);
    return requests->len;
}

OscStatus osc_status(Osc *osc) {
    g_mutex_lock(&osc->lock);
    OscStatus status = osc->status;
    g_mutex_unlock(&osc->lock);
    return status;
}

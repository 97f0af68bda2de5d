// OSC on loopback, with packets that are put together here, byte by byte.
#include "output/fixtures.h"
#include "remote/osc.h"
#include "remote/osc_packet.h"
#include "remote/received.h"

typedef struct {
    Osc *osc;
    GSocket *socket;
    int64_t sent;
    Received received;
} Link;

static void link_close(Link *link) {
    osc_close(link->osc);
    g_object_unref(link->socket);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Link, link_close)

static Link link_open(void) {
    Link link = {.osc = osc_open("0", NULL), .received.settings = settings_default()};
    assert_non_null(link.osc);
    OscStatus status = osc_status(link.osc);
    assert_true(g_str_has_prefix(status.address, "127.0.0.1:"));
    assert_false(status.is_public);
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string(
        "127.0.0.1", (guint)g_ascii_strtoull(strchr(status.address, ':') + 1, NULL, 10));
    link.socket =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, NULL);
    assert_true(g_socket_connect(link.socket, address, NULL, NULL));
    return link;
}

static void add_text(GString *bytes, const char *text) {
    g_string_append(bytes, text);
    do g_string_append_c(bytes, '\0');
    while (bytes->len % 4);
}

static void add_word(GString *bytes, guint32 word) {
    g_string_append_len(bytes, (const char *)&(guint32){GUINT32_TO_BE(word)}, 4);
}

// `line` is "ADDRESS TYPES ARGUMENT...".
static GString *message_of(const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autofree char *types = g_strconcat(",", words[1], NULL);
    GString *bytes = g_string_new(NULL);
    add_text(bytes, words[0]);
    add_text(bytes, types);
    for (int i = 1; types[i]; i++) {
        union {
            float number;
            guint32 bits;
        } value = {(float)g_ascii_strtod(words[i + 1], NULL)};
        if (types[i] == 's')
            add_text(bytes, words[i + 1]);
        else
            add_word(bytes, types[i] == 'f' ? value.bits : (guint32)(int)value.number);
    }
    return bytes;
}

// Waits until the listener has taken or dropped its `messages`.
static void send_packet(Link *link, GString *packet, int messages) {
    assert_int_equal(g_socket_send(link->socket, packet->str, packet->len, NULL, NULL),
                     packet->len);
    g_string_free(packet, true);
    link->sent += messages;
    for (int tries = 0;; tries++, g_usleep(100)) {
        OscStatus status = osc_status(link->osc);
        if (status.taken + status.dropped == link->sent) break;
        assert_true(tries < 300000);
    }
}

static void post(Link *link, const char *line) {
    send_packet(link, message_of(line), 1);
}

static const Received *deliver(Link *link, const char *line) {
    if (line) post(link, line);
    osc_deliver(link->osc, sink_of(&link->received));
    return &link->received;
}

TEST(every_setting_but_a_file_is_reached_in_its_own_units) {
    g_auto(Link) link = link_open();
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        g_autofree char *value = settings_format(&link.received.settings, id);
        g_autofree char *address = g_strconcat("/curlfield/", setting_table[id].name, NULL);
        GString *packet = g_string_new(NULL);
        add_text(packet, address);
        add_text(packet, ",s");
        add_text(packet, value);
        int before = link.received.counts[EVENT_SET];
        send_packet(&link, packet, 1);
        assert_int_equal(deliver(&link, NULL)->counts[EVENT_SET] - before,
                         !(setting_table[id].flags & SETTING_FILE));
    }
    const Settings *settings = &link.received.settings;
    post(&link, "/curlfield/speed f 0.75");
    post(&link, "/curlfield/octaves f 3.7");
    post(&link, "/curlfield/scene i 1");
    post(&link, "/curlfield/rainbow f 1");
    deliver(&link, "/curlfield/background s #102030");
    assert_near(settings->speed, .75, 0);
    assert_int_equal(settings->octaves, 4);
    assert_int_equal(settings->scene, SCENE_SWARM);
    assert_true(settings->rainbow);
    assert_int_equal(settings->background.green, 0x20);
}

TEST(events_follow_those_of_a_take) {
    g_auto(Link) link = link_open();
    const Received *got = deliver(&link, "/curlfield/pointer ffsi 0.25 0.5 repel 3");
    const Event *pointer = &got->last[EVENT_POINTER];
    assert_true(pointer->x == .25F && pointer->y == .5F && pointer->pointer == 3);
    assert_int_equal(pointer->state, POINTER_REPEL);
    assert_string_equal(deliver(&link, "/curlfield/text ss --help %s")->text, "--help %s");
    assert_string_equal(deliver(&link, "/curlfield/preset sf FIRE 4")->text, "fire");
    assert_true(got->command.has_amount && got->command.amount == 4);
    deliver(&link, "/curlfield/ease sffs speed 1 3 in");
    assert_true(got->last[EVENT_EASE].x == 3 && got->last[EVENT_EASE].curve == CURVE_IN);
    assert_int_equal(deliver(&link, "/curlfield/blackout f 1")->command.turn, TURN_ON);
    assert_int_equal(deliver(&link, "/curlfield/blackout s off")->command.turn, TURN_OFF);

    // A button sends 1 and then 0, and that is one press.
    post(&link, "/curlfield/next f 1");
    post(&link, "/curlfield/next f 0");
    assert_int_equal(deliver(&link, "/curlfield/next ")->counts[EVENT_NEXT], 2);
    assert_int_equal(osc_status(link.osc).dropped, 0);
}

TEST(nothing_reaches_a_file_a_camera_or_a_microphone) {
    put_file("look.ini", "speed = 2\n");
    put_file("look", "speed = 2\n");
    static const char *const refused[] = {
        "/curlfield/preset s look.ini",
        "/curlfield/preset s look",
        "/curlfield/file s a.png",
        "/curlfield/field s a.glsl",
        "/curlfield/audio s mic",
        "/curlfield/hands s camera",
        "/curlfield/record s a.take",
        "/curlfield/output s a.png",
        "/curlfield/save-preset s a",
        "/curlfield/set ss solid-file a.obj",
        "/curlfield/ease ssf field a.glsl 1",
        "/curlfield/speed f 99",
        "/curlfield/speed f nan",
        "/curlfield/speed ",
        "/curlfield/pointer f 0.5",
        "/curlfield/text s \xff",
        "/other/speed f 1",
    };
    g_auto(Link) link = link_open();
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) deliver(&link, refused[i]);
    assert_int_equal(osc_status(link.osc).dropped, G_N_ELEMENTS(refused));
    assert_contains(osc_status(link.osc).last_fault, "/other/speed: addresses begin with");
    assert_int_equal(link.received.commands, 0);
    for (EventKind kind = 0; kind < EVENT_COUNT; kind++)
        assert_int_equal(link.received.counts[kind], 0);
}

static GString *bundle_of(const char *const *lines, int count) {
    GString *bytes = g_string_new(NULL);
    add_text(bytes, "#bundle");
    add_word(bytes, 0);
    add_word(bytes, 1);
    for (int i = 0; i < count; i++) {
        g_autoptr(GString) message = message_of(lines[i]);
        add_word(bytes, (guint32)message->len);
        g_string_append_len(bytes, message->str, (gssize)message->len);
    }
    return bytes;
}

TEST(a_flood_comes_to_one_change_a_frame) {
    static const char *const lines[] = {"/curlfield/pointer ff 0.5 0.5",
                                        "/curlfield/orbit ff 0.125 0", "/curlfield/speed f 0.5",
                                        "/curlfield/bloom f 1"};
    g_auto(Link) link = link_open();
    for (int i = 0; i < 500; i++) send_packet(&link, bundle_of(lines, 4), 4);
    const Received *got = deliver(&link, "/curlfield/speed f 1.5");
    assert_int_equal(got->counts[EVENT_SET] + got->counts[EVENT_POINTER], 2);
    assert_true(got->settings.speed == 1.5F && got->settings.bloom == 1);
    assert_near(got->last[EVENT_ORBIT].x, 62.5, 0);
}

static void count_request(void *counts, Request *request, const GError *fault) {
    ((int *)counts)[fault != NULL]++;
    if (request) request_clear(request);
}

TEST(damaged_packets_are_dropped) {
    static const char *const lines[] = {"/curlfield/pointer ffsi 0.5 0.5 off 1",
                                        "/curlfield/text s Hi"};
    Random random = {5};
    int counts[2] = {0};
    for (int i = 0; i < 5000; i++) {
        g_autoptr(GString) packet = i % 2 ? bundle_of(lines, 2) : message_of(lines[0]);
        packet->str[random_bits(&random) % packet->len] = (char)random_bits(&random);
        size_t size = i % 3 ? packet->len : 1 + random_bits(&random) % packet->len;
        g_autofree char *exact = g_memdup2(packet->str, size);
        osc_packet_read(exact, size, (RequestSink){count_request, counts});
    }
    assert_true(counts[0] > 1000 && counts[1] > 1000);
}

TEST(a_bad_or_busy_address_is_told) {
    static const char *const bad[] = {"", "port", "70000", "example:9000", "127.0.0.1:", "-1"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) assert_false(osc_check_address(bad[i], NULL));
    assert_true(osc_check_address("[::1]:9000", NULL) && osc_check_address("localhost:9000", NULL));
    g_auto(Link) link = link_open();
    g_autoptr(GError) error = NULL;
    OscStatus status = osc_status(link.osc);
    assert_null(osc_open(status.address, &error));
    assert_contains(error->message, "cannot listen for OSC on 127.0.0.1:");
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(every_setting_but_a_file_is_reached_in_its_own_units),
        IN_SCRATCH(events_follow_those_of_a_take),
        IN_SCRATCH(nothing_reaches_a_file_a_camera_or_a_microphone),
        IN_SCRATCH(a_flood_comes_to_one_change_a_frame),
        IN_SCRATCH(damaged_packets_are_dropped),
        IN_SCRATCH(a_bad_or_busy_address_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

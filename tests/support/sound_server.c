#include "support/sound_server.h"

#include "platform/child.h"
#include "support/test.h"

#include <glib/gstdio.h>

struct SoundServer {
    char *folder, *address;
    Child *daemon;
};

static bool control(const SoundServer *server, const char *verb, const char *module,
                    const char *option) {
    g_autoptr(Child) child = child_start(
        (const char *[]){"pactl", "-s", server->address, verb, module, option, NULL}, NULL);
    return child && child_wait(child, NULL);
}

void sound_server_plug(SoundServer *server, bool is_plugged) {
    assert_true(is_plugged ? control(server, "load-module", "module-null-sink", "norewinds=1")
                           : control(server, "unload-module", "module-null-sink", NULL));
}

SoundServer *sound_server_start(void) {
    g_autofree char *program = g_find_program_in_path("pulseaudio");
    if (!program) return NULL;
    SoundServer *server = g_new(SoundServer, 1);
    server->folder = g_dir_make_tmp("curlfield-XXXXXX", NULL);
    server->address = g_strdup_printf("unix:%s/native", server->folder);
    g_setenv("PULSE_RUNTIME_PATH", server->folder, true);
    g_setenv("PULSE_STATE_PATH", server->folder, true);
    g_setenv("PULSE_SERVER", server->address, true);
    g_setenv("SDL_AUDIODRIVER", "pulseaudio", true);
    g_setenv("SDL_AUDIO_INCLUDE_MONITORS", "1", true); // SDL 3 takes none for a microphone
    server->daemon = child_start(
        (const char *[]){program, "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no",
                         "--high-priority=no", "--disable-shm", "-L",
                         "module-native-protocol-unix auth-anonymous=1 auth-cookie-enabled=0",
                         NULL},
        NULL);
    for (int tries = 0; tries < 200 && !control(server, "info", NULL, NULL); tries++)
        g_usleep(50000);
    sound_server_plug(server, true);
    return server;
}

void sound_server_stop(SoundServer *server) {
    child_destroy(server->daemon);
    g_rmdir(server->folder);
    g_free(server->folder);
    g_free(server->address);
    g_free(server);
}

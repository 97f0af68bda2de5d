// curlfield-shape: does one job for shape/load.c, as shape/protocol.h describes.
#include "base/os.h"
#include "shape/helper/make.h"
#include "shape/helper/memory.h"
#include "shape/helper/notes.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// A decoder that runs for this much processor time without progress is taken to hang.
enum { MOST_SILENT_SECONDS = 120 };

typedef struct {
    FILE *pipe;
    float progress; // as last sent
    _Atomic clock_t sent_at;
} Channel;

static void send_bytes(Channel *channel, const void *data, size_t bytes) {
    if (bytes > 0 && (fwrite(data, bytes, 1, channel->pipe) != 1 || fflush(channel->pipe) != 0))
        _exit(EXIT_FAILURE);
}

static void send_progress(void *context, float progress) {
    Channel *channel = context;
    if (progress < channel->progress + 0.005f) return;
    channel->progress = progress;
    channel->sent_at = clock();
    send_bytes(channel, &(Message){.kind = MESSAGE_PROGRESS, .progress = progress},
               sizeof(Message));
}

static void send_failure(Channel *channel, const char *cause) {
    Message message = {.kind = MESSAGE_FAILURE};
    g_strlcpy(message.cause, cause, sizeof message.cause);
    line_clean(message.cause);
    send_bytes(channel, &message, sizeof message);
}

static void send_text(Channel *channel, MessageKind kind, const char *text) {
    Message message = {.kind = kind, .length = (uint32_t)strlen(text)};
    send_bytes(channel, &message, sizeof message);
    send_bytes(channel, text, message.length);
}

static void send_result(Channel *channel, Loaded *loaded) {
    send_bytes(channel, &(Message){.kind = MESSAGE_RESULT}, sizeof(Message));
    send_bytes(channel, loaded, sizeof *loaded);
    LoadedArray arrays[LOADED_ARRAYS];
    loaded_list_arrays(loaded, arrays);
    for (int i = 0; i < LOADED_ARRAYS; i++) send_bytes(channel, *arrays[i].data, arrays[i].bytes);
    for (char **path = loaded->files_read; path && *path; path++)
        send_text(channel, MESSAGE_FILE, *path);
    if (loaded->warning) send_text(channel, MESSAGE_WARNING, loaded->warning);
    send_text(channel, MESSAGE_END, "");
}

// Ends the helper if the decoder hangs.
static void *watch(void *context) {
    Channel *channel = context;
    while ((clock() - channel->sent_at) / CLOCKS_PER_SEC < MOST_SILENT_SECONDS)
        g_usleep(G_USEC_PER_SEC);
    send_failure(channel, "the decoder hangs on it; save it again, or in another format");
    _exit(EXIT_FAILURE);
}

// GLib's way to end a program whose allocation has failed.
static void on_fatal_message(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                             const char *message, void *channel) {
    if (!strstr(message, "allocat")) return;
    GError *error = NULL;
    memory_ran_out(&error);
    send_failure(channel, error->message);
    _exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    os_start();
    size_t job_bytes = 0;
    g_autofree Job *job = argc == 4 ? (Job *)g_base64_decode(argv[1], &job_bytes) : NULL;
    if (!job || job_bytes != sizeof *job) {
        g_printerr("curlfield-shape loads files for curlfield, and is not run by hand\n");
        return ERROR_USAGE;
    }
    job->request.text = argv[2];
    job->request.font = argv[3];

    // Whatever a library prints must stay out of the pipe.
    Channel channel = {.pipe = fdopen(dup(STDOUT_FILENO), "wb")};
    dup2(STDERR_FILENO, STDOUT_FILENO);
    g_thread_new("watch", watch, &channel);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_message, &channel);
    memory_cap_start();

    Loaded loaded = {0};
    GError *error = NULL;
    if (make(job, (Progress){send_progress, &channel, 0, 1}, &loaded, &error))
        send_result(&channel, &loaded);
    else
        send_failure(&channel, error->message);
    _exit(EXIT_SUCCESS); // the watcher is still running
}

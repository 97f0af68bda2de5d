// curlfield-hands: prints the hands in a camera's or a file's pictures, a line of JSON for each.
// It is the viewer's one reader of a camera, so it can pass on small pictures too.
#include "base/os.h"
#include "hands/shrink.h"
#include "hands/tracker.h"
#include "hands/video.h"

#include <locale.h>
#include <stdio.h>

typedef struct {
    gboolean live, aspect, pictures, no_hands, version;
    char **sources;
} Request;

static bool parse_request(int argc, char **argv, Request *request, GError **error) {
    const GOptionEntry entries[] = {
        {"live", 0, 0, G_OPTION_ARG_NONE, &request->live,
         "Play a file at its own speed, and drop frames as for a camera", NULL},
        {"aspect", 0, 0, G_OPTION_ARG_NONE, &request->aspect,
         "Add the picture's width over its height to each line", NULL},
        {"pictures", 0, 0, G_OPTION_ARG_NONE, &request->pictures,
         "Follow each line with one that holds the picture, small and grey", NULL},
        {"no-hands", 0, 0, G_OPTION_ARG_NONE, &request->no_hands,
         "Look for no hands, and load no models", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &request->version, "Print the version", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->sources, NULL, "SOURCE"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(
        context, "Prints the hands in each frame of SOURCE as a line of JSON. SOURCE is 'camera',\n"
                 "a camera's number or device, a video or a picture.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &failure))
        return error_usage(error, "%s; see --help", failure->message);
    return request->version || (request->sources && g_strv_length(request->sources) == 1) ||
           error_usage(error, "name one SOURCE: 'camera', a video or a picture; see --help");
}

// Beside this program, unless CURLFIELD_MODELS names another.
static char *models_folder(void) {
    const char *other = g_getenv("CURLFIELD_MODELS");
    return other ? g_strdup(other) : os_path_beside("models");
}

static bool print_glimpse(const VideoPicture *picture, double time) {
    Glimpse glimpse = {.time = time};
    shrink_picture(picture, &glimpse);
    g_autofree char *line = glimpse_format(&glimpse);
    return puts(line) >= 0;
}

static void print_frames(Tracker *tracker, Video *video, const Request *request, GError **error) {
    HandFrame frame = {0};
    for (const VideoPicture *picture; (picture = video_read(video, &frame.time, error));) {
        if (tracker) tracker_see(tracker, picture, &frame);
        if (request->aspect) frame.aspect = size_aspect(picture->size);
        g_autofree char *line = hand_frame_format(&frame);
        if (puts(line) >= 0 && (!request->pictures || print_glimpse(picture, frame.time)) &&
            fflush(stdout) == 0)
            continue;
        (void)error_fail(error, "cannot write the output: %s", g_strerror(errno));
        return;
    }
}

static void track(const Request *request, GError **error) {
    os_exit_with_reader(); // which releases the camera, even if no picture is coming
    g_autofree char *folder = models_folder();
    // The source comes first: a viewer that waits for a camera asks every second.
    VideoSource source;
    bool is_found = source_find(request->sources[0], &source, error);
    Tracker *tracker = is_found && !request->no_hands ? tracker_create(folder, error) : NULL;
    bool is_ready = tracker || (is_found && request->no_hands);
    Video *video = is_ready ? video_open(&source, request->live, error) : NULL;
    if (video) print_frames(tracker, video, request, error);
    video_close(video);
    tracker_destroy(tracker);
    g_free(source.path);
}

int main(int argc, char **argv) {
    os_start();
    setlocale(LC_CTYPE, "");
    g_autoptr(GError) error = NULL;
    Request request = {0};
    if (parse_request(argc, argv, &request, &error)) {
        if (request.version)
            puts("curlfield-hands " CURLFIELD_VERSION);
        else
            track(&request, &error);
    }
    g_strfreev(request.sources);
    if (error) fprintf(stderr, "curlfield-hands: %s\n", error->message);
    return error ? error->code : 0;
}

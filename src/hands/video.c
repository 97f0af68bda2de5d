#include "hands/video.h"

#include "platform/child.h"

#include <math.h>

enum { LONGEST_SIDE = 4096 };

static const gint64 CAMERA_PATIENCE = 10 * G_TIME_SPAN_SECOND;

typedef struct {
    VideoPicture picture;
    double time;
} Frame;

struct Video {
    VideoSource source;
    bool is_live;
    Child *ffmpeg;
    GThread *receiver;
    Frame in_use;

    // The receiver leaves its newest frame here.
    GMutex lock;
    GCond changed;
    Frame newest;
    bool has_newest, is_over;
};

// "YUV4MPEG2 W640 H360 F25:1 ..."
static bool read_header(Child *ffmpeg, Size *size, double *frame_seconds) {
    g_autofree char *line = child_await_line(ffmpeg);
    g_auto(GStrv) words = g_strsplit_set(line ? line : "", " :", 6);
    if (g_strv_length(words) < 6 || !*words[1] || !*words[2] || !*words[3]) return false;
    *size = (Size){(int)strtol(words[1] + 1, NULL, 10), (int)strtol(words[2] + 1, NULL, 10)};
    *frame_seconds = g_ascii_strtod(words[4], NULL) / g_ascii_strtod(words[3] + 1, NULL);
    return MIN(size->width, size->height) > 0 && MAX(size->width, size->height) <= LONGEST_SIDE &&
           isfinite(*frame_seconds);
}

static bool read_picture(Child *ffmpeg, Size size, VideoPicture *picture) {
    size_t wanted = 3 * (size_t)size.width * (size_t)size.height;
    if (!picture->planes) *picture = (VideoPicture){size, g_malloc(wanted)};
    g_free(child_await_line(ffmpeg)); // "FRAME"
    return child_read(ffmpeg, picture->planes, wanted) == wanted;
}

// Call with the lock held.
static void exchange_newest(Video *video, Frame *frame, bool is_fresh) {
    Frame old = video->newest;
    video->newest = *frame;
    *frame = old;
    video->has_newest = is_fresh;
    g_cond_broadcast(&video->changed);
}

static void offer(Video *video, Frame *frame) {
    g_mutex_lock(&video->lock);
    while (video->has_newest && !video->is_live && !video->is_over)
        g_cond_wait(&video->changed, &video->lock);
    exchange_newest(video, frame, true);
    g_mutex_unlock(&video->lock);
}

static void declare_over(Video *video) {
    g_mutex_lock(&video->lock);
    video->is_over = true;
    g_cond_broadcast(&video->changed);
    g_mutex_unlock(&video->lock);
}

static void *receive_frames(void *context) {
    Video *video = context;
    Size size = {0};
    Frame frame = {0};
    double frame_seconds = 0;
    gint64 started = 0;
    bool has_header = read_header(video->ffmpeg, &size, &frame_seconds);
    for (long index = 0; has_header && read_picture(video->ffmpeg, size, &frame.picture); index++) {
        gint64 now = g_get_monotonic_time();
        if (index == 0) started = now;
        // A camera seldom keeps to the rate that it states.
        frame.time = video->source.kind == SOURCE_CAMERA
                         ? (double)(now - started) / G_TIME_SPAN_SECOND
                         : (double)index * frame_seconds;
        offer(video, &frame);
    }
    g_free(frame.picture.planes);
    declare_over(video);
    return NULL;
}

static bool start_ffmpeg(Video *video, bool is_paced, GError **error) {
    g_auto(GStrv) command = source_command(&video->source, is_paced);
    ChildOptions options = {
        .input = video->source.kind == SOURCE_CAMERA ? CHILD_INPUT_NONE : CHILD_INPUT_FILE,
        .input_path = video->source.path,
    };
    g_autoptr(GError) failure = NULL;
    video->ffmpeg = child_start_with((const char **)command, options, &failure);
    if (g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        return error_fail(error, "the camera needs ffmpeg; install the package ffmpeg");
    return video->ffmpeg || error_fail(error, "%s", failure->message);
}

Video *video_open(const VideoSource *source, bool as_camera, GError **error) {
    Video *video = g_new0(Video, 1);
    video->source = *source;
    g_mutex_init(&video->lock);
    g_cond_init(&video->changed);
    if (!start_ffmpeg(video, as_camera, error)) {
        video_close(video);
        return NULL;
    }
    video->is_live = as_camera || video->source.kind != SOURCE_FILE;
    video->receiver = g_thread_new("receiver", receive_frames, video);
    return video;
}

static void stop_ffmpeg(Video *video) {
    declare_over(video);
    if (video->ffmpeg) child_stop(video->ffmpeg);
    g_clear_pointer(&video->receiver, g_thread_join);
}

void video_close(Video *video) {
    if (!video) return;
    stop_ffmpeg(video);
    child_destroy(video->ffmpeg);
    g_mutex_clear(&video->lock);
    g_cond_clear(&video->changed);
    g_free(video->in_use.picture.planes);
    g_free(video->newest.picture.planes);
    g_free(video);
}

// False at the end, or when a camera has been silent for too long.
static bool take_newest(Video *video) {
    gint64 deadline = g_get_monotonic_time() + CAMERA_PATIENCE;
    g_mutex_lock(&video->lock);
    while (!video->has_newest && !video->is_over) {
        if (video->source.kind != SOURCE_CAMERA)
            g_cond_wait(&video->changed, &video->lock);
        else if (!g_cond_wait_until(&video->changed, &video->lock, deadline))
            break;
    }
    bool has_one = video->has_newest;
    if (has_one) exchange_newest(video, &video->in_use, false);
    g_mutex_unlock(&video->lock);
    return has_one;
}

const VideoPicture *video_read(Video *video, double *time, GError **error) {
    if (take_newest(video)) {
        *time = video->in_use.time;
        return &video->in_use.picture;
    }
    bool ran_out = video->source.kind != SOURCE_CAMERA && video->in_use.picture.planes &&
                   child_wait(video->ffmpeg, NULL);
    stop_ffmpeg(video);
    child_wait(video->ffmpeg, NULL);
    if (!ran_out) source_fail(&video->source, child_errors(video->ffmpeg), error);
    return NULL;
}

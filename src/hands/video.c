#include "hands/video.h"

#include "base/os.h"

#include <math.h>

enum { LONGEST_SIDE = 4096, COMPLAINT_BYTES = 2048 };

static const gint64 CAMERA_PATIENCE = 10 * G_TIME_SPAN_SECOND;

typedef struct {
    VideoPicture picture;
    double time;
} Frame;

struct Video {
    VideoSource source;
    bool is_live;
    GSubprocess *ffmpeg;
    GThread *receiver, *listener;
    char complaints[COMPLAINT_BYTES]; // the start of ffmpeg's standard error
    Frame in_use;

    // The receiver leaves its newest frame here.
    GMutex lock;
    GCond changed;
    Frame newest;
    bool has_newest, is_over;
};

// "YUV4MPEG2 W640 H360 F25:1 ..."
static bool read_header(GDataInputStream *stream, Size *size, double *frame_seconds) {
    g_autofree char *line = g_data_input_stream_read_line(stream, NULL, NULL, NULL);
    g_auto(GStrv) words = g_strsplit_set(line ? line : "", " :", 6);
    if (g_strv_length(words) < 6 || !*words[1] || !*words[2] || !*words[3]) return false;
    *size = (Size){(int)strtol(words[1] + 1, NULL, 10), (int)strtol(words[2] + 1, NULL, 10)};
    *frame_seconds = g_ascii_strtod(words[4], NULL) / g_ascii_strtod(words[3] + 1, NULL);
    return MIN(size->width, size->height) > 0 && MAX(size->width, size->height) <= LONGEST_SIDE &&
           isfinite(*frame_seconds);
}

static bool read_picture(GDataInputStream *stream, Size size, VideoPicture *picture) {
    size_t wanted = 3 * (size_t)size.width * (size_t)size.height, received = 0;
    if (!picture->planes) *picture = (VideoPicture){size, g_malloc(wanted)};
    g_free(g_data_input_stream_read_line(stream, NULL, NULL, NULL)); // "FRAME"
    g_input_stream_read_all(G_INPUT_STREAM(stream), picture->planes, wanted, &received, NULL, NULL);
    return received == wanted;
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
    g_autoptr(GDataInputStream) stream =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(video->ffmpeg));
    Size size = {0};
    Frame frame = {0};
    double frame_seconds = 0;
    gint64 started = 0;
    bool has_header = read_header(stream, &size, &frame_seconds);
    for (long index = 0; has_header && read_picture(stream, size, &frame.picture); index++) {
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

// Reads to the end, so that a flood of complaints cannot block ffmpeg.
static void *listen_for_complaints(void *context) {
    Video *video = context;
    GInputStream *stream = g_subprocess_get_stderr_pipe(video->ffmpeg);
    g_input_stream_read_all(stream, video->complaints, COMPLAINT_BYTES - 1, NULL, NULL, NULL);
    while (g_input_stream_skip(stream, COMPLAINT_BYTES, NULL, NULL) > 0) continue;
    return NULL;
}

static bool start_ffmpeg(Video *video, bool is_paced, GError **error) {
    g_auto(GStrv) command = source_command(&video->source, is_paced);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    os_tie_children(launcher, SIGKILL);
    if (video->source.kind != SOURCE_CAMERA)
        g_subprocess_launcher_set_stdin_file_path(launcher, video->source.path);
    g_autoptr(GError) failure = NULL;
    video->ffmpeg = g_subprocess_launcher_spawnv(launcher, (const char **)command, &failure);
    if (g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        return error_fail(error, "hand control needs ffmpeg; install the package ffmpeg");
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
    video->listener = g_thread_new("listener", listen_for_complaints, video);
    return video;
}

static void stop_ffmpeg(Video *video) {
    declare_over(video);
    if (video->ffmpeg) g_subprocess_force_exit(video->ffmpeg);
    g_clear_pointer(&video->receiver, g_thread_join);
    g_clear_pointer(&video->listener, g_thread_join);
}

void video_close(Video *video) {
    if (!video) return;
    stop_ffmpeg(video);
    g_clear_object(&video->ffmpeg);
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
                   g_subprocess_wait_check(video->ffmpeg, NULL, NULL);
    stop_ffmpeg(video);
    if (!ran_out) source_fail(&video->source, video->complaints, error);
    return NULL;
}

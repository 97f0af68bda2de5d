#include "video/frames.h"

#include "base/paths.h"

#define LONGEST_SIDE 1280
#define SHRINK "min(1," G_STRINGIFY(LONGEST_SIDE) "/max(iw*sar,ih))"

// None of these formats can name another file, as a playlist does.
#define FORMATS "mov,matroska,avi,mpeg,mpegts,asf,flv,ogg,gif"

static const char *const ENDINGS[] = {".mp4",  ".m4v", ".mov", ".mkv",  ".webm", ".avi", ".mpg",
                                      ".mpeg", ".ts",  ".mts", ".m2ts", ".wmv",  ".flv", ".ogv"};

bool frames_is_video_name(const char *path) {
    return path_has_ending(path, ENDINGS, G_N_ELEMENTS(ENDINGS));
}

Child *frames_start(const char *path, bool repeats, GError **error) {
    g_autofree char *address = g_strconcat("file:", path, NULL);
    g_autofree char *filter = g_strdup_printf("fps=%d:start_time=0,scale=w='max(2,iw*sar*" SHRINK
                                              ")':h='max(2,ih*" SHRINK ")':flags=area",
                                              FRAMES_A_SECOND);
    const char *command[] = {"ffmpeg",
                             "-nostdin",
                             "-loglevel",
                             "error",
                             "-filter_threads",
                             "1",
                             "-threads",
                             "2",
                             "-stream_loop",
                             repeats ? "-1" : "0",
                             "-protocol_whitelist",
                             "file",
                             "-format_whitelist",
                             FORMATS,
                             "-i",
                             address,
                             "-map",
                             "0:v:0",
                             "-vf",
                             filter,
                             "-pix_fmt",
                             "rgba",
                             "-c:v",
                             "pam",
                             "-threads",
                             "1",
                             "-f",
                             "image2pipe",
                             "pipe:1",
                             NULL};
    g_autoptr(GError) failure = NULL;
    Child *ffmpeg = child_start_with(command, (ChildOptions){0}, &failure);
    if (g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        (void)error_fail(error, "a video needs ffmpeg; install the package ffmpeg");
    else if (failure)
        (void)error_fail(error, "%s", failure->message);
    return ffmpeg;
}

// That of a PAM file. Zero at the end of the frames.
static Size read_header(Child *ffmpeg) {
    Size size = {0};
    for (;;) {
        g_autofree char *line = child_await_line(ffmpeg);
        if (!line) return (Size){0};
        if (g_str_equal(line, "ENDHDR")) return size;
        if (g_str_has_prefix(line, "WIDTH "))
            size.width = (int)strtol(line + strlen("WIDTH "), NULL, 10);
        if (g_str_has_prefix(line, "HEIGHT "))
            size.height = (int)strtol(line + strlen("HEIGHT "), NULL, 10);
    }
}

bool frames_read(Child *ffmpeg, Picture *picture) {
    Size size = read_header(ffmpeg);
    if (MIN(size.width, size.height) <= 0 || MAX(size.width, size.height) > LONGEST_SIDE)
        return false;
    size_t bytes = (size_t)size.width * (size_t)size.height * sizeof(Rgba);
    *picture = (Picture){size, g_realloc(picture->pixels, bytes)};
    return child_read(ffmpeg, picture->pixels, bytes) == bytes;
}

bool frames_read_first(const char *path, Picture *picture, GError **error) {
    *picture = (Picture){0};
    g_autoptr(Child) ffmpeg = frames_start(path, false, error);
    if (!ffmpeg) return false;
    if (frames_read(ffmpeg, picture)) return true;
    g_clear_pointer(&picture->pixels, g_free);
    return error_fail(
        error,
        "it is damaged, or holds no video that ffmpeg can read; for its sound alone, use --audio");
}

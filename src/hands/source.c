#include "hands/source.h"

#include "base/os.h"
#include "hands/camera.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

// Square pixels, and no more of them than the networks can use.
#define SHRINK "min(1,960/max(iw*sar,ih))"
#define FILTER                                                                                     \
    "scale=w='max(2,iw*sar*" SHRINK ")':h='max(2,ih*" SHRINK ")'"                                  \
    ":flags=area:out_color_matrix=bt601:out_range=full"

// Frames are numbered as if they came evenly, so that ffmpeg neither repeats nor drops any. Its
// option for that has another name before 5.1 than from 9 on.
#define EVERY_FRAME "settb=1/30,setpts=N,"

static char *resolve_name(const char *name, GError **error) {
    if (g_file_test(name, G_FILE_TEST_IS_REGULAR)) return g_strdup(name);
    if (strcmp(name, "camera") == 0) return camera_first(error);
    bool is_number = *name && !name[strspn(name, "0123456789")];
    return is_number ? camera_numbered(name) : g_strdup(name);
}

static bool fail_to_open(const char *path, int cause, GError **error) {
    g_autofree char *numbered = camera_numbered("");
    bool is_device = g_str_has_prefix(path, "/dev/") || g_str_has_prefix(path, numbered);
    if (strstr(path, "://"))
        return error_usage(error, "%s: hands are never read from a URL; name a camera or a file",
                           path);
    if (is_device && cause == ENOENT)
        return error_fail(error, "%s: there is no such camera; plug it in", path);
    if (is_device && cause == EACCES)
        return error_fail(error, "%s: you may not use this camera; join the group 'video'", path);
    return error_fail(error, "%s: %s; name a camera or a video file", path, g_strerror(cause));
}

bool source_find(const char *name, VideoSource *source, GError **error) {
    *source = (VideoSource){.path = resolve_name(name, error)};
    if (!source->path) return false;
    if (camera_is_present(source->path)) {
        source->kind = SOURCE_CAMERA;
        return true;
    }
    GStatBuf status;
    if (g_stat(source->path, &status) != 0 || g_access(source->path, R_OK) != 0)
        return fail_to_open(source->path, errno, error);
    if (S_ISDIR(status.st_mode)) return fail_to_open(source->path, EISDIR, error);
    if (S_ISFIFO(status.st_mode)) source->kind = SOURCE_PIPE;
    if (S_ISCHR(status.st_mode)) source->kind = SOURCE_CAMERA;
    return true;
}

static void add_words(GStrvBuilder *command, const char *words) {
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    g_strv_builder_addv(command, (const char **)each);
}

char **source_command(const VideoSource *source, bool is_paced) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    add_words(command, "ffmpeg -nostdin -loglevel error -filter_threads 1 -threads 1");
    switch (source->kind) {
    case SOURCE_FILE:
        // Given the file's name, ffmpeg would read a pattern or a protocol into it.
        if (is_paced) add_words(command, "-re");
        g_strv_builder_add_many(command, "-protocol_whitelist", "file,fd", "-i", OS_STDIN_URL,
                                "-vf", FILTER, NULL);
        break;
    case SOURCE_PIPE:
        add_words(command, "-protocol_whitelist pipe -probesize 32 -analyzeduration 0 -i pipe:0 "
                           "-vf " FILTER);
        break;
    case SOURCE_CAMERA:
        camera_add_input(command, source->path);
        add_words(command, "-r 30 -vf " EVERY_FRAME FILTER);
        break;
    }
    add_words(command,
              "-map 0:v:0 -pix_fmt yuv444p -threads 1 -flush_packets 1 -f yuv4mpegpipe pipe:1");
    return g_strv_builder_end(command);
}

bool source_fail(const VideoSource *source, const char *complaints, GError **error) {
    const char *cause = "this is no video or picture that ffmpeg can read; try an .mp4 or .jpg";
    if (source->kind == SOURCE_PIPE) cause = "the video in this pipe cannot be read; send it again";
    if (source->kind == SOURCE_CAMERA) cause = "the camera gives no pictures; plug it in again";
    if (strstr(complaints, "resource busy"))
        cause = "the camera is busy; close the other program that uses it";
    if (strstr(complaints, "Could not run graph") || strstr(complaints, "Unable to BindToObject"))
        cause = "the camera is busy or blocked; close the other program that uses it, or allow it "
                "in the privacy settings";
    if (strstr(complaints, "Inappropriate ioctl") || strstr(complaints, "Not a video capture"))
        cause = "this device is not a camera; try 'camera' or another /dev/video number";
    // What is wrong with ffmpeg itself is not the source's fault.
    static const char *const lacks[] = {"Unrecognized option",  "No such filter",
                                        "Unknown input format", "Decoder (codec",
                                        "no decoder found",     "error while loading shared"};
    for (size_t i = 0; i < G_N_ELEMENTS(lacks); i++) {
        const char *words = strstr(complaints, lacks[i]);
        if (words)
            return error_fail(
                error, "%s: this ffmpeg cannot read it (%.*s); install a full build of ffmpeg",
                source->path, (int)strcspn(words, "\r\n"), words);
    }
    return error_fail(error, "%s: %s", source->path, cause);
}

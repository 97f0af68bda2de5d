#include "hands/camera.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MOST_DEVICES = 256, MOST_FORMATS = 64 };

// From worst to best. One camera is several devices: a laptop's has nodes for metadata and for
// infrared, and Intel's IPU6 has dozens that give nothing until libcamera has wired them up.
typedef enum { DEVICE_NONE, DEVICE_UNWIRED, DEVICE_FORBIDDEN, DEVICE_GREY, DEVICE_COLOUR } Device;

static Device ask(int file) {
    struct v4l2_capability all = {0};
    if (ioctl(file, VIDIOC_QUERYCAP, &all) != 0) return DEVICE_NONE;
    if (!(all.device_caps & V4L2_CAP_VIDEO_CAPTURE)) return DEVICE_NONE;
    if (all.device_caps & V4L2_CAP_IO_MC) return DEVICE_UNWIRED;
    struct v4l2_fmtdesc format = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
    for (; format.index < MOST_FORMATS && ioctl(file, VIDIOC_ENUM_FMT, &format) == 0;
         format.index++)
        if (format.pixelformat != V4L2_PIX_FMT_GREY && format.pixelformat != V4L2_PIX_FMT_Y16)
            return DEVICE_COLOUR;
    return DEVICE_GREY;
}

// This starts no capture, and lights no lamp.
static Device examine(const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return errno == EACCES ? DEVICE_FORBIDDEN : DEVICE_NONE;
    Device device = ask(file);
    close(file);
    return device;
}

char *camera_first(GError **error) {
    Device best = DEVICE_NONE;
    g_autofree char *chosen = NULL;
    for (int number = 0; number < MOST_DEVICES && best != DEVICE_COLOUR; number++) {
        g_autofree char *path = g_strdup_printf("/dev/video%d", number);
        Device device = examine(path);
        if (device <= best) continue;
        best = device;
        g_free(chosen);
        chosen = g_steal_pointer(&path);
    }
    if (best > DEVICE_UNWIRED) return g_steal_pointer(&chosen);
    g_set_error_literal(error, CURLFIELD_ERROR, ERROR_FAILED,
                        best == DEVICE_NONE ? "no camera was found; plug one in"
                                            : "the built-in camera works only through libcamera; "
                                              "start v4l2-relayd, or plug in a USB camera");
    return NULL;
}

char *camera_numbered(const char *digits) {
    return g_strconcat("/dev/video", digits, NULL);
}

bool camera_is_present(const char *device G_GNUC_UNUSED) {
    return false;
}

void camera_add_input(GStrvBuilder *command, const char *device) {
    g_autofree char *path = g_canonicalize_filename(device, NULL);
    // The driver takes the nearest size and rate that it has.
    g_strv_builder_add_many(command, "-f", "v4l2", "-video_size", "640x480", "-framerate", "60",
                            "-i", path, NULL);
}

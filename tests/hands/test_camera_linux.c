// Which device "camera" means. The linker puts this file's devices in place of the kernel's.
#include "hands/camera.h"
#include "support/test.h"

#include <errno.h>
#include <linux/videodev2.h>

// A letter for each /dev/videoN: an Ipu6 node, Metadata, infraRed, Colour, Forbidden, or none.
static const char *devices;

enum { FIRST_FILE = 1 << 20 }; // no real file has such a number

// NOLINTBEGIN(*-reserved-identifier, cert-dcl*)
int __wrap_open(const char *path, int flags G_GNUC_UNUSED) {
    size_t number = g_ascii_strtoull(path + strlen("/dev/video"), NULL, 10);
    int kind = number < strlen(devices) ? (unsigned char)devices[number] : ' ';
    errno = kind == 'F' ? EACCES : ENOENT;
    return strchr(" F", kind) ? -1 : FIRST_FILE + (int)number;
}

int __wrap_ioctl(int file, unsigned long request, void *data) {
    char kind = devices[file - FIRST_FILE];
    if (request == VIDIOC_QUERYCAP) {
        ((struct v4l2_capability *)data)->device_caps =
            kind == 'M' ? V4L2_CAP_META_CAPTURE
                        : V4L2_CAP_VIDEO_CAPTURE | (kind == 'I' ? V4L2_CAP_IO_MC : 0);
        return 0;
    }
    struct v4l2_fmtdesc *format = data;
    format->pixelformat = kind == 'R' ? V4L2_PIX_FMT_GREY : V4L2_PIX_FMT_YUYV;
    return format->index == 0 ? 0 : -1;
}
// NOLINTEND(*-reserved-identifier, cert-dcl*)

TEST(the_first_device_that_gives_pictures_is_the_camera) {
    static const char *const cases[][2] = {
        {"CMC", "/dev/video0"},  {"IIIIIIII  CM", "/dev/video10"},
        {"RMCM", "/dev/video2"}, {"MR", "/dev/video1"},
        {"FC", "/dev/video1"},   {"IF", "/dev/video1"},
        {"III", "libcamera"},    {"M", "no camera was found"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        devices = cases[i][0];
        g_autoptr(GError) error = NULL;
        g_autofree char *path = camera_first(&error);
        assert_contains(path ? path : error->message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_device_that_gives_pictures_is_the_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// A device is called "camera N", for DirectShow's Nth.
#include "hands/camera.h"

#include "base/os_windows.h"

#define NO_DSHOW_STRSAFE
#include <dshow.h>

#define PREFIX "camera "

// The name that no other camera has, or NULL.
static char *name_of(IMoniker *camera) {
    com_auto(IBindCtx) context = NULL;
    wchar_t *wide = NULL;
    if (FAILED(CreateBindCtx(0, &context)) ||
        FAILED(IMoniker_GetDisplayName(camera, context, NULL, &wide)))
        return NULL;
    char *name = g_utf16_to_utf8(wide, -1, NULL, NULL, NULL);
    CoTaskMemFree(wide);
    return name;
}

// This starts no capture, and lights no lamp. Windows leaves infrared cameras out of the list.
static char *find_name(const char *device) {
    guint64 number = 0;
    if (!g_str_has_prefix(device, PREFIX) ||
        !g_ascii_string_to_unsigned(device + strlen(PREFIX), 10, 0, G_MAXINT, &number, NULL))
        return NULL;
    CoInitializeEx(NULL, COINIT_APARTMENTTHREADED);
    com_auto(ICreateDevEnum) devices = NULL;
    com_auto(IEnumMoniker) cameras = NULL;
    if (FAILED(CoCreateInstance(&CLSID_SystemDeviceEnum, NULL, CLSCTX_INPROC_SERVER,
                                &IID_ICreateDevEnum, com_out(devices))) ||
        ICreateDevEnum_CreateClassEnumerator(devices, &CLSID_VideoInputDeviceCategory, &cameras,
                                             0) != S_OK)
        return NULL;
    for (;; number--) {
        com_auto(IMoniker) camera = NULL;
        if (IEnumMoniker_Next(cameras, 1, &camera, NULL) != S_OK) return NULL;
        if (number == 0) return name_of(camera);
    }
}

bool camera_is_present(const char *device) {
    g_autofree char *name = find_name(device);
    return name;
}

char *camera_first(GError **error) {
    if (camera_is_present(PREFIX "0")) return g_strdup(PREFIX "0");
    (void)error_fail(error, "no camera was found; plug one in");
    return NULL;
}

char *camera_numbered(const char *digits) {
    return g_strconcat(PREFIX, digits, NULL);
}

// DirectShow refuses a size or rate that the camera lacks, so the camera's own are taken.
void camera_add_input(GStrvBuilder *command, const char *device) {
    g_autofree char *name = find_name(device);
    g_autofree char *input = g_strdelimit(g_strconcat("video=", name, NULL), ":", '_');
    g_strv_builder_add_many(command, "-f", "dshow", "-rtbufsize", "32M", "-i", input, NULL);
}

// WASAPI's loopback of the default output. It delivers nothing while nothing plays.
#include "platform/loopback.h"

#include "base/os_windows.h"

#include <initguid.h>

#include <audioclient.h>
#include <mmdeviceapi.h>

static const REFERENCE_TIME BUFFER_TIME = 10000000; // a second
static const gint64 DEVICE_CHECK_PERIOD = G_TIME_SPAN_SECOND;

struct Loopback {
    IMMDeviceEnumerator *devices;
    wchar_t *device_id;
    IAudioClient *client;
    IAudioCaptureClient *capture;
    GArray *unread; // of float
    gint64 checked_at;
};

static IMMDevice *default_output(const Loopback *loopback, wchar_t **id) {
    IMMDevice *device = NULL;
    IMMDeviceEnumerator_GetDefaultAudioEndpoint(loopback->devices, eRender, eConsole, &device);
    if (device) IMMDevice_GetId(device, id);
    return device;
}

static HRESULT start(Loopback *loopback, int rate) {
    HRESULT result = CoCreateInstance(&CLSID_MMDeviceEnumerator, NULL, CLSCTX_ALL,
                                      &IID_IMMDeviceEnumerator, com_out(loopback->devices));
    if (FAILED(result)) return result;
    com_auto(IMMDevice) device = default_output(loopback, &loopback->device_id);
    if (!device) return E_NOTFOUND;
    WAVEFORMATEX mono = {.wFormatTag = WAVE_FORMAT_IEEE_FLOAT,
                         .nChannels = 1,
                         .nSamplesPerSec = (DWORD)rate,
                         .nAvgBytesPerSec = (DWORD)rate * sizeof(float),
                         .nBlockAlign = sizeof(float),
                         .wBitsPerSample = 8 * sizeof(float)};
    DWORD flags = AUDCLNT_STREAMFLAGS_LOOPBACK | AUDCLNT_STREAMFLAGS_AUTOCONVERTPCM |
                  AUDCLNT_STREAMFLAGS_SRC_DEFAULT_QUALITY;
    result =
        IMMDevice_Activate(device, &IID_IAudioClient, CLSCTX_ALL, NULL, com_out(loopback->client));
    if (SUCCEEDED(result))
        result = IAudioClient_Initialize(loopback->client, AUDCLNT_SHAREMODE_SHARED, flags,
                                         BUFFER_TIME, 0, &mono, NULL);
    if (SUCCEEDED(result))
        result = IAudioClient_GetService(loopback->client, &IID_IAudioCaptureClient,
                                         com_out(loopback->capture));
    return SUCCEEDED(result) ? IAudioClient_Start(loopback->client) : result;
}

Loopback *loopback_open(int rate, GError **error) {
    CoInitializeEx(NULL, COINIT_APARTMENTTHREADED);
    Loopback *loopback = g_new0(Loopback, 1);
    loopback->unread = g_array_new(false, true, sizeof(float));
    HRESULT result = start(loopback, rate);
    if (SUCCEEDED(result)) return loopback;
    if (!loopback->device_id)
        (void)error_fail(error, "this computer has no sound output to listen to");
    else
        (void)error_fail(error,
                         "Windows does not let curlfield hear the sound output (code %#lx); close "
                         "any program that uses it exclusively",
                         (unsigned long)result);
    loopback_close(loopback);
    return NULL;
}

// Speakers go on working when headphones take over from them, and only fall silent.
static bool is_still_default(Loopback *loopback) {
    gint64 now = g_get_monotonic_time();
    if (now < loopback->checked_at + DEVICE_CHECK_PERIOD) return true;
    loopback->checked_at = now;
    wchar_t *id = NULL;
    com_auto(IMMDevice) device = default_output(loopback, &id);
    bool is_same = device && id && wcscmp(id, loopback->device_id) == 0;
    CoTaskMemFree(id);
    return is_same;
}

int loopback_read(Loopback *loopback, float *samples, int most) {
    GArray *unread = loopback->unread;
    while (unread->len < (guint)most) {
        BYTE *packet = NULL;
        UINT32 frames = 0;
        DWORD flags = 0;
        if (FAILED(IAudioCaptureClient_GetBuffer(loopback->capture, &packet, &frames, &flags, NULL,
                                                 NULL)))
            return -1;
        if (frames == 0) break;
        if (flags & AUDCLNT_BUFFERFLAGS_SILENT)
            g_array_set_size(unread, unread->len + frames);
        else
            g_array_append_vals(unread, packet, frames);
        IAudioCaptureClient_ReleaseBuffer(loopback->capture, frames);
    }
    guint count = MIN(unread->len, (guint)most);
    if (count) memcpy(samples, unread->data, count * sizeof(float));
    g_array_remove_range(unread, 0, count);
    return is_still_default(loopback) ? (int)count : -1;
}

void loopback_close(Loopback *loopback) {
    if (!loopback) return;
    com_release(&loopback->capture);
    com_release(&loopback->client);
    com_release(&loopback->devices);
    CoTaskMemFree(loopback->device_id);
    g_array_unref(loopback->unread);
    g_free(loopback);
}

// curlfield.scr: covers each display with a black window, has `curlfield-saver` draw in it, and
// ends at the first key or movement. The viewers end with this program.
//
//     /s runs it, /p WINDOW previews it in that window, and /c or nothing explains the settings.
#include "base/os.h"
#include "base/os_windows.h"
#include "platform/child.h"

#include <stdlib.h>

enum { LEAST_MOVE = 8, POLL_MILLISECONDS = 100, KEYS = 256 };

static POINT first_cursor;

// If it fails, the window stays black, which still saves the screen.
static void start_viewer(HWND host) {
    g_autofree char *viewer = os_path_beside("curlfield-saver");
    g_autofree char *id = g_strdup_printf("--window-id=%u", (unsigned)(uintptr_t)host);
    child_start_with((const char *[]){viewer, "--screensaver", id, NULL}, (ChildOptions){0}, NULL);
}

// Buttons count as keys. One that has been held all along does not count.
static bool was_key_pressed(void) {
    static bool was_down[KEYS];
    bool was_pressed = false;
    for (int key = 1; key < KEYS; key++) {
        SHORT state = GetAsyncKeyState(key); // its lowest bit tells of a press since the last call
        was_pressed |= state && !was_down[key];
        was_down[key] = state < 0;
    }
    return was_pressed;
}

// The viewers lie over our windows and may get the input, so it is asked for.
static bool has_user_returned(void) {
    POINT now = first_cursor;
    GetCursorPos(&now);
    return was_key_pressed() ||
           labs(now.x - first_cursor.x) + labs(now.y - first_cursor.y) > LEAST_MOVE;
}

static LRESULT CALLBACK handle(HWND window, UINT message, WPARAM detail, LPARAM more) {
    if (message == WM_CLOSE || message == WM_KEYDOWN ||
        (message == WM_TIMER && has_user_returned()))
        PostQuitMessage(0);
    if (message == WM_POWERBROADCAST && detail == PBT_POWERSETTINGCHANGE)
        SetPropA(window, HOST_IS_DARK, *((POWERBROADCAST_SETTING *)more)->Data ? NULL : window);
    if (message != WM_SETCURSOR) return DefWindowProcA(window, message, detail, more);
    SetCursor(NULL);
    return true;
}

static BOOL CALLBACK cover(HMONITOR display G_GNUC_UNUSED, HDC context G_GNUC_UNUSED, RECT *area,
                           LPARAM unused G_GNUC_UNUSED) {
    HWND window =
        CreateWindowExA(WS_EX_TOPMOST | WS_EX_TOOLWINDOW, "curlfield-screensaver", "curlfield",
                        WS_POPUP | WS_VISIBLE | WS_CLIPCHILDREN, area->left, area->top,
                        area->right - area->left, area->bottom - area->top, NULL, NULL, NULL, NULL);
    SetForegroundWindow(window);
    RegisterPowerSettingNotification(window, &GUID_CONSOLE_DISPLAY_STATE,
                                     DEVICE_NOTIFY_WINDOW_HANDLE);
    SetTimer(window, 1, POLL_MILLISECONDS, NULL);
    start_viewer(window);
    return true;
}

static void save_screens(void) {
    GetCursorPos(&first_cursor);
    was_key_pressed();
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = handle,
                                .hbrBackground = GetStockObject(BLACK_BRUSH),
                                .lpszClassName = "curlfield-screensaver"});
    EnumDisplayMonitors(NULL, NULL, cover, 0);
    for (MSG message; GetMessageA(&message, NULL, 0, 0) > 0;) DispatchMessageA(&message);
}

static void preview(HWND host) {
    if (IsWindow(host)) start_viewer(host);
    while (IsWindow(host)) Sleep(POLL_MILLISECONDS);
}

static void explain_settings(HWND owner) {
    if (MessageBoxA(
            IsWindow(owner) ? owner : NULL,
            "The screensaver shows the looks that you have saved in curlfield, in turn. "
            "Until you save one, it shows the look that you last had.\n\nOpen curlfield now?",
            "curlfield", MB_YESNO | MB_ICONINFORMATION) != IDYES)
        return;
    g_autofree char *viewer = os_path_beside("curlfield.exe");
    child_destroy(child_start_with((const char *[]){viewer, NULL},
                                   (ChildOptions){.ending = CHILD_STAYS}, NULL));
}

int main(int argc, char **argv) {
    os_start();
    // Windows writes "/p 1234", "/c:1234" and "/S".
    const char *option = argc > 1 && *argv[1] ? argv[1] + 1 : "c", *colon = strchr(option, ':');
    const char *number = colon ? colon + 1 : argc > 2 ? argv[2] : "0";
    HWND window = (HWND)(intptr_t)g_ascii_strtoll(number, NULL, 10);
    switch (g_ascii_tolower(*option)) {
    case 's': save_screens(); break;
    case 'p': preview(window); break;
    default: explain_settings(window);
    }
    return 0;
}

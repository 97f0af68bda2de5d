#include "platform/host.h"

#include "base/os_windows.h"

#include <SDL.h>
#include <SDL_syswm.h>

static HWND native_window(SDL_Window *window) {
    SDL_SysWMinfo native = {0};
    SDL_VERSION(&native.version);
    SDL_GetWindowWMInfo(window, &native);
    return native.info.win.window;
}

// Such as the preview in Windows' settings, where our window becomes a child. A host that stands
// alone gets ours laid over it, which the display can then show without a copy.
static bool is_part_of_another(HWND host) {
    return GetWindowLongA(host, GWL_STYLE) & WS_CHILD;
}

static void fit(HWND own, HWND host) {
    RECT wanted, now;
    GetWindowRect(host, &wanted);
    GetWindowRect(own, &now);
    if (EqualRect(&wanted, &now)) return;
    if (is_part_of_another(host)) OffsetRect(&wanted, -wanted.left, -wanted.top);
    SetWindowPos(own, is_part_of_another(host) ? HWND_TOP : HWND_TOPMOST, wanted.left, wanted.top,
                 wanted.right - wanted.left, wanted.bottom - wanted.top, SWP_NOACTIVATE);
}

void host_prepare(void) {
    SDL_SetHint(SDL_HINT_WINDOW_NO_ACTIVATION_WHEN_SHOWN, "1");
}

bool host_enter(SDL_Window *window, guint32 host, GError **error) {
    HWND own = native_window(window), parent = LongToHandle((LONG)host);
    if (!IsWindow(parent)) return error_fail(error, "there is no window %#x to draw in", host);
    SDL_SetWindowBordered(window, false);
    if (is_part_of_another(parent)) {
        SetWindowLongA(own, GWL_STYLE, WS_CHILD | WS_DISABLED | WS_CLIPSIBLINGS);
        SetParent(own, parent);
    } else {
        SetWindowLongA(own, GWL_EXSTYLE, WS_EX_NOACTIVATE | WS_EX_TOOLWINDOW);
        SetWindowLongPtrA(own, GWLP_HWNDPARENT, (LONG_PTR)parent); // its owner
        SDL_ShowCursor(SDL_DISABLE);
    }
    fit(own, parent);
    return true;
}

bool host_follow(SDL_Window *window, guint32 host) {
    HWND parent = LongToHandle((LONG)host);
    if (!IsWindow(parent)) return false;
    fit(native_window(window), parent);
    if (GetPropA(parent, HOST_IS_DARK))
        SDL_HideWindow(window);
    else
        SDL_ShowWindow(window);
    return true;
}

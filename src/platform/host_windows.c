#include "platform/host.h"

#include "base/os_windows.h"

#include <SDL_hints.h>
#include <SDL_syswm.h>

static HWND native_window(SDL_Window *window) {
    SDL_SysWMinfo native = {0};
    SDL_VERSION(&native.version);
    SDL_GetWindowWMInfo(window, &native);
    return native.info.win.window;
}

void host_prepare(void) {
    SDL_SetHint(SDL_HINT_WINDOW_NO_ACTIVATION_WHEN_SHOWN, "1");
}

bool host_enter(SDL_Window *window, guint32 host, GError **error) {
    HWND own = native_window(window), parent = LongToHandle((LONG)host);
    if (!IsWindow(parent)) return error_fail(error, "there is no window %u to draw in", host);
    SDL_SetWindowBordered(window, false);
    SetWindowLongA(own, GWL_STYLE, WS_CHILD | WS_DISABLED | WS_CLIPSIBLINGS);
    SetParent(own, parent);
    SetWindowPos(own, NULL, 0, 0, 1, 1, SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED);
    host_follow(window, host);
    return true;
}

bool host_follow(SDL_Window *window, guint32 host) {
    RECT wanted, now;
    HWND own = native_window(window);
    if (!GetClientRect(LongToHandle((LONG)host), &wanted) || !GetClientRect(own, &now))
        return false;
    if (!EqualRect(&wanted, &now)) MoveWindow(own, 0, 0, wanted.right, wanted.bottom, false);
    return true;
}

#include "platform/system.h"

#include "base/os_windows.h"

#include <SDL.h>

bool system_needs_alert(void) {
    return !GetConsoleWindow();
}

void system_choose_video(bool is_headless G_GNUC_UNUSED) {
    // A window unit is then a point of whichever monitor the window is on.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
}

// "Animation effects", in the settings for accessibility.
bool system_prefers_reduced_motion(void) {
    BOOL animates = true;
    SystemParametersInfoA(SPI_GETCLIENTAREAANIMATION, 0, &animates, 0);
    return !animates;
}

// All of the scale is in the ratio of pixels to window units.
float system_desktop_scale(SDL_Window *window G_GNUC_UNUSED) {
    return 1;
}

int system_displays(SDL_Window *window G_GNUC_UNUSED, SDL_Rect *bounds G_GNUC_UNUSED,
                    int most G_GNUC_UNUSED) {
    return 0;
}

int system_process_id(void) {
    return (int)GetCurrentProcessId();
}

bool system_process_lives(int id) {
    HANDLE process = id == system_process_id() ? NULL : OpenProcess(SYNCHRONIZE, false, (DWORD)id);
    if (!process) return false;
    bool lives = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return lives;
}

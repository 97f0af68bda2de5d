// What the window asks of the desktop: dialogs and preferences.
#pragma once

#include "base/error.h"

#include <SDL_video.h>
#include <gio/gio.h>

// True if there is a display, but no terminal to read an error in.
bool system_needs_alert(void);

// Shows `message` in a dialog if one is needed. It does not wait.
void system_alert(const char *message);

// Gives SDL its hints, before its video starts.
void system_choose_video(bool is_headless);

bool system_prefers_reduced_motion(void);

// How much the desktop asks programs to enlarge themselves, or 0 where it does not say.
float system_desktop_scale(SDL_Window *window);

// The displays as they are now, where SDL keeps those that it started with; else 0.
int system_displays(SDL_Window *window, SDL_Rect *bounds, int most);

int system_process_id(void);
bool system_process_lives(int id);

// The command of a file dialog that prints the chosen paths, one a line. Free with g_strfreev.
char **system_file_dialog(const char *title, bool takes_several);

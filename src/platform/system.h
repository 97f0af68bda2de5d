// The few calls that differ from one operating system to the next.
#pragma once

#include "base/error.h"

#include <gio/gio.h>

// Shows `message` in a dialog if there is a display but no terminal to read it in.
void system_alert(const char *message);

bool system_prefers_reduced_motion(void);

// This program's own file. Free with g_free.
char *system_program_path(void);

// Starts a helper whose output can be read, and that is told to stop when this program ends.
GSubprocess *system_start(const char *const *arguments, GSubprocessFlags flags, GError **error);

// Asks a helper to stop, as Ctrl+C would.
void system_interrupt(GSubprocess *helper);

// Starts a file dialog, which prints the chosen paths one a line.
GSubprocess *system_choose_files(const char *title, bool several, GError **error);

// The window's takes: recording and playing them, and writing a piece, a shot or a show as one.
#pragma once

#include "window/state.h"

void takes_start_recording(Window *window, GError **error);
void takes_stop_recording(Window *window, GError **error);
void takes_play(Window *window, const char *path, GError **error);

void takes_save_piece(Window *window, GError **error);

// For the commands that edit or play a storyboard.
void takes_obey_board(Window *window, const Command *command, GError **error);

// The window. Its files share state.h, and each calls only those after it:
//
//     window.c       the loop: wait, take input, attend to background work, draw a frame if one is
//     due open.c         opening and closing recover.c      starting again after a reset of the GPU
//     frame.c        one frame, and automatic quality
//     view.c         what the interface shows
//     jobs.c         dialogs, exports and other work beside the frames, when they end
//     commands.c     what a user asks of the window
//     takes.c        recording and playing takes; pieces, shots and shows
//     looks.c        presets
//     user.c         what a user does to the scene, and what of it is remembered
//     controllers.c  MIDI and OSC
//     hearing.c      the song that plays aloud, live sound and taps
//     messages.c     what the window says
#pragma once

#include "cli/options.h"

bool run_window(const Options *options, GError **error);

// What lies over the picture apart from the panel. `free` is the part of the window beside it.
#pragma once

#include "ui/gui.h"
#include "ui/view.h"

// The title and the one-line hint.
void overlay_welcome(const UiView *view, Box free, float opacity);

void overlay_help(const UiView *view, Box free, float opacity);

// A message centred below `*top`, which moves past it. `place` tells it from the others.
void overlay_notice(int place, const char *text, bool is_error, Box free, float *top,
                    float opacity);

// In the top right corner: what is watching or listening and, unless the window `is_bare`, work
// that is under way. Returns the width that they take.
float overlay_activities(const UiView *view, Box free, bool is_bare);

typedef enum { ANSWER_NONE, ANSWER_NO, ANSWER_YES } Answer;

// `verb` is the button that agrees.
Answer overlay_question(const char *question, const char *verb, Box free);

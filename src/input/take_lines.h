// Events as the words of a take's lines, which take_parse.c reads back to the last bit.
#pragma once

#include "input/event.h"

// Adds the event's lines, without their times, to an array of strings that frees them. Files are
// named from `folder`.
void take_lines_add(GPtrArray *lines, const Event *event, const char *folder);

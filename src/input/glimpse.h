// A camera's picture, small and grey: enough to see movement in. It travels from curlfield-hands to
// the viewer as a line of text.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GLIMPSE_WIDTH = 160, GLIMPSE_HEIGHT = 90 };

typedef struct {
    double time;                                   // seconds from the first picture
    uint8_t pixels[GLIMPSE_HEIGHT][GLIMPSE_WIDTH]; // the whole picture, unmirrored, top row first
} Glimpse;

// "picture TIME BASE64". Free with g_free.
char *glimpse_format(const Glimpse *glimpse);

// Leaves `glimpse` as it is unless the line is one.
bool glimpse_parse(const char *line, Glimpse *glimpse);

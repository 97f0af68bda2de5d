#include "ui/icons.h"

#include <glib.h>
#include <math.h>

// Figures on a 16 by 16 grid, with ';' between them. "L x y x y ..." is a line, "F x y x y ..." a
// filled shape, "A x y radius from to" an arc in degrees, and "D x y radius" a disc.
static const char *const DRAWINGS[] = {
    [ICON_PAUSE] = "F 4 3 7 3 7 13 4 13;F 9 3 12 3 12 13 9 13",
    [ICON_PLAY] = "F 4.5 2.5 13.5 8 4.5 13.5",
    [ICON_RESET] = "A 8 8 5.5 -150 160;L 2.5 2 2.5 6 6.5 6",
    [ICON_CLEAR] = "A 8 8 5.8 0 360;L 4 12 12 4",
    [ICON_PHOTO] =
        "L 8 13.5 1.5 13.5 1.5 4.5 4.5 4.5 6 2.5 10 2.5 11.5 4.5 14.5 4.5 14.5 13.5 8 13.5;A 8 8.7 2.3 0 360",
    [ICON_RECORD] = "A 8 8 6 0 360;D 8 8 3",
    [ICON_STOP] = "F 3.5 3.5 12.5 3.5 12.5 12.5 3.5 12.5",
    [ICON_FULLSCREEN] =
        "L 2.5 6 2.5 2.5 6 2.5;L 10 2.5 13.5 2.5 13.5 6;L 13.5 10 13.5 13.5 10 13.5;L 6 13.5 2.5 13.5 2.5 10",
    [ICON_CAMERA] =
        "L 6 12.5 1.5 12.5 1.5 3.5 10.5 3.5 10.5 12.5 6 12.5;L 10.5 7 14.5 4.8 14.5 11.2 10.5 9",
    [ICON_FOLDER] = "L 8 13.5 1.5 13.5 1.5 2.5 6 2.5 8 4.5 14.5 4.5 14.5 13.5 8 13.5",
    [ICON_SLIDERS] =
        "L 1.5 4.5 8 4.5;A 10.5 4.5 2 0 360;L 13 4.5 14.5 4.5;L 1.5 11.5 3 11.5;A 5.5 11.5 2 0 360;L 8 11.5 14.5 11.5",
    [ICON_HELP] = "A 8 5.5 2.8 -180 50;L 9.8 7.6 8 9 8 10.4;D 8 13 1",
    [ICON_CLOSE] = "L 4 4 12 12;L 12 4 4 12",
    [ICON_LEFT] = "L 10 4 6 8 10 12",
    [ICON_RIGHT] = "L 6 4 10 8 6 12",
    [ICON_DOWN] = "L 4 6 8 10 12 6",
    [ICON_UP] = "L 4 10 8 6 12 10",
    [ICON_MORE] = "D 3.5 8 1.2;D 8 8 1.2;D 12.5 8 1.2",
    [ICON_SEARCH] = "A 7 7 4.3 0 360;L 10.2 10.2 13.8 13.8",
    [ICON_PLUS] = "L 3 8 13 8;L 8 3 8 13",
    [ICON_MINUS] = "L 3 8 13 8",
    [ICON_WAVE] = "L 3.5 6.5 3.5 9.5;L 6.5 4 6.5 12;L 9.5 5.5 9.5 10.5;L 12.5 7 12.5 9",
};

enum { MOST_POINTS = 25 };
static const float THICKNESS = 1.35F;

static void draw_figure(char kind, const float *numbers, int count, Point origin, Ink ink) {
    Point points[MOST_POINTS];
    Point centre = {origin.x + numbers[0], origin.y + numbers[1]};
    float radius = numbers[2];
    if (kind == 'D') {
        gui_fill((Box){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, radius, ink);
    } else if (kind == 'A') {
        for (int i = 0; i < MOST_POINTS; i++) {
            float degrees = numbers[3] + (numbers[4] - numbers[3]) * (float)i / (MOST_POINTS - 1);
            float angle = degrees * (float)G_PI / 180;
            points[i] = (Point){centre.x + radius * cosf(angle), centre.y + radius * sinf(angle)};
        }
        gui_line(points, MOST_POINTS, THICKNESS, ink);
    } else {
        for (int i = 0; i < count / 2; i++)
            points[i] = (Point){origin.x + numbers[2 * i], origin.y + numbers[2 * i + 1]};
        if (kind == 'F')
            gui_polygon(points, count / 2, ink);
        else
            gui_line(points, count / 2, THICKNESS, ink);
    }
}

void icon_draw(Icon icon, Box box, Ink ink) {
    Point origin = {roundf(box.x + box.width / 2) - 8, roundf(box.y + box.height / 2) - 8};
    for (const char *next = DRAWINGS[icon]; *next; next += *next == ';') {
        char kind = *next++;
        float numbers[2 * MOST_POINTS] = {0};
        int count = 0;
        while (*next == ' ') numbers[count++] = (float)g_ascii_strtod(next, (char **)&next);
        draw_figure(kind, numbers, count, origin, ink);
    }
}

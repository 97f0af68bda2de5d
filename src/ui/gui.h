// Dear ImGui from C: cards, hit testing, text entry and drawing. The widgets are made of these.
//
// Lengths are points: pixels of an ordinary display, from the window's top left. An `id` tells an
// item from the others of its card and scope. Text is always shown as it is.
#pragma once

#include <SDL_events.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float x, y;
} Point;

typedef struct {
    float x, y, width, height;
} Box;

typedef uint32_t Ink; // sRGB, as 0xRRGGBBAA

typedef enum { FONT_BODY, FONT_SMALL, FONT_STRONG, FONT_TITLE } Font;

// Needs a current OpenGL context.
void gui_open(void);
void gui_close(void);

// Input for the next pass, which sees only the last state of each button and key.
void gui_point_at(Point mouse);
void gui_feed(const SDL_Event *event);

// One pass over all the cards. `scale` is pixels to a point.
void gui_begin_pass(Point size, float scale, float seconds);
void gui_end_pass(void);

// Draws the last pass into the bound framebuffer.
void gui_render(void);

// Whether the mouse is in the box, and no pop-up is in the way.
bool gui_is_mouse_in(Box box);

// As of the last pass: whether a card, an open pop-up or a dragged item claims the mouse at `at`,
// and whether a text field or pop-up claims the keys.
bool gui_claims_mouse(Point at);
bool gui_claims_keys(void);
bool gui_is_dragging(void);

// A card is as tall as its rows. Its point `pivot`, from 0 to 1 across it, lies at `at`.
typedef struct {
    const char *id;
    Point at, pivot, padding;
    float width, opacity;
    bool is_passive; // the mouse goes through it, and with a background it lies above the others
    bool is_bare;    // no background
} CardParams;

void gui_begin_card(const CardParams *params);
void gui_end_card(void);

// A part of a card that scrolls, reaching into its padding. The end returns its content's height.
void gui_begin_scroll(const char *id, float height);
float gui_end_scroll(void);

// A pop-up is shown from gui_open_popup until a choice, Esc or a click outside. Only one that began
// is ended.
void gui_open_popup(const char *id);
bool gui_begin_popup(const char *id, Point at, float width);
void gui_close_popup(void);
void gui_end_popup(void);

// A tooltip stands beside its card. It is due once the mouse rests on an item in the box.
bool gui_wants_tooltip(Box box);
void gui_begin_tooltip(float width);
void gui_end_tooltip(void);

void gui_begin_scope(const char *id);
void gui_end_scope(void);

// The next row of the card, and its width before it is taken.
Box gui_row(float height);
float gui_row_width(void);

typedef struct {
    bool is_hovered, is_held;
    bool was_clicked, was_double_clicked;
    Point mouse;
} Touch;

Touch gui_touch(const char *id, Box box);

typedef struct {
    bool is_hovered, is_active, was_entered;
} FieldTouch;

// Edits `text` in place, and draws nothing but the text, and that only if `is_shown`.
FieldTouch gui_text_field(const char *id, Box box, char *text, size_t size, bool is_shown);

// The next text field takes the keyboard.
void gui_focus_next(void);

// A square of saturation and value beside a bar of hues. True when it changed `rgb`.
bool gui_colour_picker(const char *id, float rgb[3]);

void gui_fill(Box box, float radius, Ink ink);
void gui_picture(Box box, float radius, unsigned texture); // top row first
void gui_outline(Box box, float radius, float thickness, Ink ink);
void gui_gradient(Box box, float radius, const Ink *stops, int count); // left to right
void gui_line(const Point *points, int count, float thickness, Ink ink);
void gui_polygon(const Point *points, int count, Ink ink); // convex, clockwise

// Lines break at `wrap` points, if that is above 0.
Point gui_measure(Font font, const char *text, float wrap);
void gui_text(Point at, Font font, Ink ink, const char *text, float wrap);

#ifdef __cplusplus
}
#endif

// The controls that the panel is built from. Each draws itself in a box and reports its use.
#pragma once

#include "input/event.h"
#include "ui/icons.h"
#include "ui/theme.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

// Each takes a part off `box` and returns it.
Box box_cut_left(Box *box, float width);
Box box_cut_right(Box *box, float width);
Box box_cut_top(Box *box, float height);

Box box_inset(Box box, float x, float y);

// Column `index` of `count` equal ones, `gap` apart.
Box box_column(Box box, int index, int count, float gap);

Ink ink_of(Colour colour);

// "Noise scale" for "noise-scale". Free with g_free.
char *name_to_label(const char *name);

// A file's name, or words on one line. Free with g_free.
char *shape_title(const Event *shape);

// "3:07". Free with g_free.
char *clock_text(double seconds);

// One line, cut short with an ellipsis if it does not fit.
void widget_label(Box box, Align align, Font font, Ink ink, const char *text);

// Wrapped text in rows of its own.
void widget_paragraph(Font font, Ink ink, const char *text);

// Shown once the mouse has rested. `detail` is optional.
void widget_tooltip(Box box, const char *text, const char *detail);

void widget_rule(void);

// A title below a gap and a rule. Returns its row.
Box widget_heading(const char *title);

// A background that lights up under the mouse.
Touch widget_plate(const char *id, Box box, Ink resting);

bool widget_button(Box box, const char *label, bool is_primary);
bool widget_icon_button(Box box, Icon icon, const char *tip);

// A heading that folds its rows away. True while they show.
bool widget_section(const char *title, bool *is_folded);

// `words` ends in NULL. Returns the one that is now chosen.
int widget_tabs(Box box, const char *const *words, int chosen);

bool widget_switch(const char *id, Box box, bool is_on);

// `*position` runs from 0 to 1. True while it is dragged.
bool widget_slider(const char *id, Box box, double *position);

// The same, with its track filled from `origin`.
bool widget_slider_from(const char *id, Box box, double origin, double *position);

// `words` ends in NULL. Both return the index that was clicked, or -1.
int widget_segments(Box box, const char *const *words, int chosen);
int widget_dropdown(const char *id, Box box, const char *const *words, int chosen);

void widget_progress(Box box, float fraction);
void widget_palette(Box box, float radius, const Palette *palette);

// Text while it is typed. Zero is empty.
typedef struct {
    char text[SETTING_TEXT_SIZE];
    bool is_active;
} TextEdit;

// A box to type in, which shows `hint` while it is empty. True on Enter.
bool widget_field(Box box, TextEdit *edit, const char *hint);

// The same with a button. True on that or Enter.
bool widget_prompt(Box box, TextEdit *edit, const char *hint, const char *verb);

// Shows `shown`, and edits `value` when clicked. True when the user leaves it with another text.
// A quiet one has no background at rest.
bool widget_value(Box box, TextEdit *edit, const char *value, const char *shown, bool is_quiet);

// The interface over the picture: panel, help, welcome and messages, and how they come and go.
#pragma once

#include "ui/view.h"

#include <SDL_events.h>

typedef struct Ui Ui;

// Needs a current OpenGL context. `panel` says whether that starts open.
Ui *ui_create(const UiView *view, Automatic panel);
void ui_destroy(Ui *ui);

// Whether the interface, and not the scene, is what this input is aimed at.
bool ui_claims(const Ui *ui, const UiView *view, const SDL_Event *event);

// Acts on a click or key at once, so that none is lost however slow the frames are.
void ui_handle(Ui *ui, const UiView *view, const SDL_Event *event);

// Lays the interface out for this moment. True if it may look different from the last time.
bool ui_update(Ui *ui, const UiView *view);

// The share of the window's width, from the left, that the picture should leave to the panel.
float ui_covered(const Ui *ui);

// Draws the last update into the bound framebuffer.
void ui_draw(void);

// Shows one line for a few seconds, or longer if it is long or an error.
void ui_say(Ui *ui, const char *text, bool is_error);

void ui_toggle_panel(Ui *ui);
void ui_toggle_help(Ui *ui);
void ui_dismiss_welcome(Ui *ui);
void ui_reread_presets(Ui *ui);

// Sends `command` again, confirmed, if the user agrees. `verb` must outlive the question.
void ui_ask(Ui *ui, const char *question, const char *verb, const Command *command);

// Closes the question or else the help. False if neither is open.
bool ui_escape(Ui *ui);

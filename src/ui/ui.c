#include "ui/ui.h"

#include "ui/overlays.h"
#include "ui/panel.h"

#include <SDL.h>
#include <math.h>

enum { MOST_NOTICES = 3, ROOM_FOR_PANEL = 1200, LONGEST_NOTICE = 400 };

// Seconds.
static const double QUICK_FADE = .15, SLOW_FADE = .8;
static const double SETTLING = .8; // after an input, for which a tooltip may still appear
static const double CURSOR_REST = 3;

typedef struct {
    char *text; // NULL: this place is free
    bool is_error;
    double seconds_left;
    float opacity;
} Notice;

typedef struct {
    char *text; // NULL: nothing is asked
    const char *verb;
    Command command; // owns its text
} Question;

struct Ui {
    Question question;
    Panel panel;
    Notice notices[MOST_NOTICES]; // the newest first
    float covered;
    bool wants_panel, wants_help, wants_welcome;
    float panel_opacity, handle_opacity, help_opacity, welcome_opacity;
    float scale; // pixels to a point
    Point mouse; // SDL before 2.26 does not say where the wheel was turned
    gint64 last_pass;
    double rest;                    // seconds since the last input
    bool is_changing, was_changing; // since the last update, and before it
};

static float scale_of(const UiView *view) {
    return view->scale * view->settings->panel_scale;
}

Ui *ui_create(const UiView *view, Automatic panel) {
    gui_open();
    Ui *ui = g_new0(Ui, 1);
    bool has_room = (float)view->pixels.width / scale_of(view) >= ROOM_FOR_PANEL;
    ui->wants_panel = panel == ALWAYS || (panel == AUTOMATIC && has_room && !view->is_fullscreen);
    ui->wants_welcome = !view->is_replaying;
    ui->last_pass = g_get_monotonic_time();
    ui->scale = scale_of(view);
    return ui;
}

static void forget_question(Question *question) {
    g_free(question->text);
    g_free((char *)question->command.text);
    *question = (Question){0};
}

void ui_destroy(Ui *ui) {
    if (!ui) return;
    forget_question(&ui->question);
    for (int i = 0; i < MOST_NOTICES; i++) g_free(ui->notices[i].text);
    pages_clear(&ui->panel.pages);
    gui_close();
    g_free(ui);
}

// Moves `*opacity` by `step` toward shown or hidden. True while anything of it shows.
static bool fade(Ui *ui, float *opacity, bool is_wanted, double step) {
    float before = *opacity;
    *opacity = (float)CLAMP(before + (is_wanted ? step : -step), 0, 1);
    ui->is_changing |= *opacity != (float)is_wanted || *opacity != before;
    return is_wanted || *opacity > 0;
}

static void show_notices(Ui *ui, Box free, bool is_bare, double seconds, double step) {
    float top = free.y;
    for (int i = 0; i < MOST_NOTICES; i++) {
        Notice *notice = &ui->notices[i];
        if (!notice->text) continue;
        notice->seconds_left -= seconds;
        if (fade(ui, &notice->opacity, notice->seconds_left > 0 && !is_bare, step))
            overlay_notice(i, notice->text, notice->is_error, free, &top, notice->opacity);
        else
            g_clear_pointer(&notice->text, g_free);
    }
}

static void show_question(Ui *ui, const UiView *view, Box free) {
    Answer answer = overlay_question(ui->question.text, ui->question.verb, free);
    if (answer == ANSWER_NONE) return;
    Question asked = ui->question;
    ui->question = (Question){0};
    if (answer == ANSWER_YES) command_send(view->sink, &asked.command);
    forget_question(&asked);
    ui_reread_presets(ui);
}

static void run_pass(Ui *ui, const UiView *view) {
    gint64 now = g_get_monotonic_time();
    double seconds = fmin((double)(now - ui->last_pass) / G_USEC_PER_SEC, .3);
    ui->last_pass = now;
    ui->rest += seconds;
    double quick = view->settings->reduce_motion ? 1 : seconds / QUICK_FADE;
    double slow = view->settings->reduce_motion ? 1 : seconds / SLOW_FADE;

    // The scale waits for the end of a drag, or its own slider would slip from under the mouse.
    if (!gui_is_dragging()) ui->scale = scale_of(view);
    Point room = {(float)view->pixels.width / ui->scale, (float)view->pixels.height / ui->scale};
    gui_begin_pass(room, ui->scale, (float)seconds);
    if (view->is_kiosk) {
        ui->covered = ui->panel_opacity = 0;
        SDL_ShowCursor(false);
        gui_end_pass();
        return;
    }
    bool is_bare = view->settings->panel == NEVER && !ui->wants_panel;
    Box whole = box_inset((Box){0, 0, room.x, room.y}, MARGIN, MARGIN), free = whole;

    bool is_attended = !view->is_unattended || gui_claims_keys();
    bool is_stirring = ui->rest < CURSOR_REST || view->is_paused;
    if (fade(ui, &ui->panel_opacity, ui->wants_panel && is_attended, is_attended ? quick : slow)) {
        panel_show(&ui->panel, view, room, ui->panel_opacity);
        if (free.width > 2.5F * PANEL_WIDTH) box_cut_left(&free, PANEL_WIDTH + MARGIN);
    }
    float eased = ui->panel_opacity * ui->panel_opacity * (3 - 2 * ui->panel_opacity);
    ui->covered = (whole.width - free.width) / room.x * eased;
    if (fade(ui, &ui->handle_opacity, !ui->wants_panel && is_stirring && !is_bare, quick) &&
        !ui->wants_panel)
        panel_show_handle(view, ui->handle_opacity);
    SDL_ShowCursor(!view->is_mouse_away &&
                   (is_stirring || ui->panel_opacity > 0 || !view->is_fullscreen));

    Box middle = free;
    box_cut_right(&middle, overlay_activities(view, whole, is_bare));
    show_notices(ui, middle, is_bare, seconds, quick);
    bool is_crowded = ui->wants_help || (ui->wants_panel && free.width == whole.width);
    ui->wants_welcome &= is_attended && !is_crowded && !is_bare;
    if (fade(ui, &ui->welcome_opacity, ui->wants_welcome, is_crowded ? quick : slow))
        overlay_welcome(view, whole.width > 1100 ? whole : free, ui->welcome_opacity);
    if (fade(ui, &ui->help_opacity, ui->wants_help, quick))
        overlay_help(view, free.width > 600 ? free : whole, ui->help_opacity);
    if (ui->question.text) show_question(ui, view, free);
    gui_end_pass();
}

bool ui_update(Ui *ui, const UiView *view) {
    run_pass(ui, view);
    // A new card is measured in one pass and shows only in the next.
    bool may_differ = ui->is_changing || ui->was_changing || ui->rest < SETTLING;
    ui->was_changing = ui->is_changing;
    ui->is_changing = false;
    return may_differ;
}

void ui_draw(void) {
    gui_render();
}

// False for an event that has no position.
static bool find_position(const Ui *ui, const UiView *view, const SDL_Event *event, Point *at) {
    float per_unit = view->pixels_per_unit / ui->scale;
    switch (event->type) {
    case SDL_MOUSEMOTION:
        *at = (Point){(float)event->motion.x * per_unit, (float)event->motion.y * per_unit};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *at = (Point){(float)event->button.x * per_unit, (float)event->button.y * per_unit};
        return true;
    case SDL_MOUSEWHEEL: *at = ui->mouse; return true;
    case SDL_FINGERDOWN:
        *at = (Point){event->tfinger.x * (float)view->pixels.width / ui->scale,
                      event->tfinger.y * (float)view->pixels.height / ui->scale};
        return true;
    default: return false;
    }
}

bool ui_claims(const Ui *ui, const UiView *view, const SDL_Event *event) {
    Point at;
    return find_position(ui, view, event, &at) ? gui_claims_mouse(at) : gui_claims_keys();
}

void ui_handle(Ui *ui, const UiView *view, const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT) {
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !gui_is_dragging())
            gui_point_at((Point){-FLT_MAX, -FLT_MAX});
        ui->is_changing = true;
        return;
    }
    Point at;
    bool has_position = find_position(ui, view, event, &at);
    bool is_key =
        event->type == SDL_KEYDOWN || event->type == SDL_KEYUP || event->type == SDL_TEXTINPUT;
    if (!has_position && !is_key) return;
    ui->rest = 0;
    if (event->type == SDL_FINGERDOWN) return; // the mouse event that comes with it acts
    if (has_position) gui_point_at(ui->mouse = at);
    if (event->type == SDL_MOUSEMOTION) return;
    if (has_position) run_pass(ui, view); // the mouse arrives before its button changes
    gui_feed(event);
    run_pass(ui, view);
}

void ui_say(Ui *ui, const char *text, bool is_error) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *line = g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), LONGEST_NOTICE));
    // A sentence gets its capital; a file's or setting's name keeps its case.
    if (line[strspn(line, "abcdefghijklmnopqrstuvwxyz")] == ' ') line[0] = g_ascii_toupper(line[0]);
    // It takes the place of the same words or, as news outdates news, of what is not an error.
    int replaced = 0;
    for (; replaced < MOST_NOTICES - 1; replaced++) {
        const Notice *old = &ui->notices[replaced];
        if (!old->text || !old->is_error || g_str_equal(old->text, line)) break;
    }
    float opacity = ui->notices[replaced].text ? ui->notices[replaced].opacity : 0;
    g_free(ui->notices[replaced].text);
    memmove(ui->notices + 1, ui->notices, (size_t)replaced * sizeof(Notice));
    double seconds = (is_error ? 6 : 2) + (double)strlen(line) / 25;
    ui->notices[0] = (Notice){line, is_error, seconds, opacity};
    ui->is_changing = true;
}

float ui_covered(const Ui *ui) {
    return ui->covered;
}

void ui_toggle_panel(Ui *ui) {
    ui->wants_panel = !ui->wants_panel || ui->panel_opacity == 0; // it may have faded by itself
}

void ui_toggle_help(Ui *ui) {
    ui->wants_help = !ui->wants_help;
}

void ui_ask(Ui *ui, const char *question, const char *verb, const Command *command) {
    forget_question(&ui->question);
    ui->question = (Question){g_utf8_make_valid(question, -1), verb, *command};
    ui->question.command.text = g_strdup(command->text);
    ui->question.command.is_confirmed = true;
    ui->is_changing = true;
}

bool ui_escape(Ui *ui) {
    bool has_any = ui->question.text || ui->wants_help;
    if (!ui->question.text) ui->wants_help = false;
    forget_question(&ui->question);
    return has_any;
}

void ui_dismiss_welcome(Ui *ui) {
    ui->wants_welcome = false;
}

void ui_reread_presets(Ui *ui) {
    ui->panel.pages.gallery.is_stale = true;
}

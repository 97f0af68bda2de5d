#include "ui/pages.h"

#include "ui/live_page.h"
#include "ui/shape_list.h"
#include "ui/shot_form.h"

enum { SECTION_GAP = 12 };

const char *const page_tabs[] = {"Home", "Motion", "Look", "Sound", "Live", "Export", NULL};

static const unsigned page_flags[PAGE_COUNT] = {[PAGE_HOME] = ON_HOME,
                                                [PAGE_MOTION] = ON_MOTION,
                                                [PAGE_LOOK] = ON_LOOK,
                                                [PAGE_SOUND] = ON_SOUND,
                                                [PAGE_SETUP] = ON_SETUP};

static bool is_on_page(SettingId id, Page page, const UiView *view) {
    return setting_table[id].flags & page_flags[page] && setting_matters(id, view->settings->scene);
}

static void show_row(Pages *pages, const UiView *view, SettingId id) {
    if (setting_table[id].flags & SETTING_NEEDS_COMPUTE && !view->has_compute)
        row_greyed_out(id, "Needs compute");
    else
        row_of_setting(
            &(RowParams){&pages->rows, view->settings, view->most_particles, view->sink, view}, id);
}

static void show_groups(Pages *pages, Page page, const UiView *view) {
    bool is_first = true;
    SettingGroup group;
    for (int i = 0; setting_group(i, &group); i++) {
        bool has_rows = false;
        for (SettingId id = group.first; id < group.end; id++)
            has_rows |= is_on_page(id, page, view);
        if (!has_rows) continue;
        if (!is_first) widget_rule();
        is_first = false;
        if (!widget_section(group.title, &pages->is_folded[group.first])) continue;
        for (SettingId id = group.first; id < group.end; id++)
            if (is_on_page(id, page, view)) show_row(pages, view, id);
        gui_row(SECTION_GAP);
    }
}

// Those of every scene come first, and so keep their places.
static void show_essentials(Pages *pages, const UiView *view) {
    for (int is_common = 1; is_common >= 0; is_common--)
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            if (is_on_page(id, PAGE_HOME, view) &&
                ((setting_table[id].flags & IN_ALL) == IN_ALL) == is_common)
                show_row(pages, view, id);
}

static void show_words(Pages *pages, const UiView *view) {
    Box row = gui_row(ROW_HEIGHT);
    if (view->shape_count > 1) {
        if (widget_icon_button(box_cut_right(&row, 26), ICON_RIGHT, "Next shape (Right)"))
            view_event(view, EVENT_NEXT, NULL);
        if (widget_icon_button(box_cut_right(&row, 26), ICON_LEFT, "Previous shape (Left)"))
            view_event(view, EVENT_PREVIOUS, NULL);
        box_cut_right(&row, GAP);
    }
    if (widget_prompt(row, &pages->words, "Type some words", "Show") && pages->words.text[0]) {
        view_event(view, EVENT_TEXT, pages->words.text);
        pages->words.text[0] = '\0';
    }
    gui_row(8);
    shape_list_show(view);
    if (!view->shapes.count)
        widget_paragraph(FONT_SMALL, INK_MUTED,
                         "Or drop a photo, logo, model or song on the window.");
}

static void show_home(Pages *pages, const UiView *view) {
    gui_row(8);
    show_essentials(pages, view);
    Box row = box_inset(widget_heading("Presets"), 0, 5);
    Box button = box_cut_right(&row, 72);
    if (widget_button(button, "Surprise", false)) view_command(view, COMMAND_SURPRISE, NULL);
    widget_tooltip(button, "A new look (N); Ctrl+Z goes back", NULL);
    gallery_show(&pages->gallery, view);
    widget_heading("Pictures and text");
    show_words(pages, view);
    widget_heading("Music");
    sound_sources_show(view);
    gui_row(SECTION_GAP);
}

// Every word must be in the name or, failing that, in the help.
static bool is_found(SettingId id, char **words, bool in_help) {
    g_autofree char *text =
        g_ascii_strdown(in_help ? setting_table[id].help : setting_table[id].name, -1);
    for (char **word = words; *word; word++)
        if (!strstr(text, *word) && !strstr(setting_table[id].name, *word)) return false;
    return true;
}

static void show_found(Pages *pages, const UiView *view) {
    g_autofree char *lower = g_ascii_strdown(pages->search.text, -1);
    g_autoptr(GString) query = g_string_new(lower);
    g_string_replace(query, "color", "colour", 0);
    g_auto(GStrv) words = g_strsplit_set(query->str, " -_", -1);
    int count = 0;
    gui_row(8);
    for (int in_help = 0; in_help < 2 && query->len; in_help++) {
        for (SettingId id = 0; id < SETTING_COUNT; id++) {
            if (!is_found(id, words, in_help) || (in_help && is_found(id, words, false))) continue;
            count++;
            if (setting_matters(id, view->settings->scene))
                show_row(pages, view, id);
            else
                row_greyed_out(id, "In another scene");
        }
    }
    if (!count)
        widget_paragraph(FONT_SMALL, INK_MUTED,
                         query->len ? "No setting has those words."
                                    : "Type a name, or what it does.");
    gui_row(SECTION_GAP);
}

void pages_show(Pages *pages, Page page, const UiView *view) {
    if (page == PAGE_HOME) {
        show_home(pages, view);
    } else if (page == PAGE_SEARCH) {
        show_found(pages, view);
    } else if (page == PAGE_LIVE) {
        live_page_show(&pages->gallery, view);
    } else if (page == PAGE_EXPORT) {
        gui_row(8);
        export_form_show(&pages->export_form, view);
        shot_form_show(view, BOARD_SHOT);
        gui_row(SECTION_GAP);
    } else {
        if (page == PAGE_SOUND) sound_page_show(&pages->sound, view);
        show_groups(pages, page, view);
    }
}

void pages_clear(Pages *pages) {
    gallery_clear(&pages->gallery);
}

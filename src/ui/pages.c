#include "ui/pages.h"

enum { ESSENTIAL_ROWS = 3, SECTION_GAP = 12 };

const char *const page_titles[] = {"Home", "Motion", "Look", "Export", "Setup", NULL};

// The table runs from the scene's own groups through the look to the window.
static Page page_of(SettingGroup group) {
    if (group.first == SETTING_scene || group.first >= SETTING_autopilot) return PAGE_SETUP;
    return group.end > SETTING_palette ? PAGE_LOOK : PAGE_MOTION;
}

static void show_row(Pages *pages, const UiView *view, SettingId id) {
    bool needs_compute = id == SETTING_renderer || id == SETTING_shadow;
    if (needs_compute && !view->has_compute)
        row_greyed_out(id,
                       id == SETTING_renderer ? "Sprites: splats need compute" : "Needs compute");
    else if (id != SETTING_scene) // that is at the panel's top
        row_of_setting(&(RowParams){&pages->rows, view->settings, view->most_particles, view->sink},
                       id);
}

static void show_groups(Pages *pages, Page page, const UiView *view) {
    bool is_first = true;
    SettingGroup group;
    for (int i = 0; setting_group(i, &group); i++) {
        if (page_of(group) != page || !(group.scenes & 1U << view->settings->scene)) continue;
        if (!is_first) widget_rule();
        is_first = false;
        if (!widget_section(group.title, &pages->is_folded[group.first])) continue;
        for (SettingId id = group.first; id < group.end; id++) show_row(pages, view, id);
        gui_row(SECTION_GAP);
    }
}

// The first rows of the first group that is this scene's alone.
static void show_essentials(Pages *pages, const UiView *view) {
    SettingGroup group;
    for (int i = 0; setting_group(i, &group); i++) {
        if (group.scenes != 1U << view->settings->scene) continue;
        for (SettingId id = group.first; id < MIN(group.end, group.first + ESSENTIAL_ROWS); id++)
            show_row(pages, view, id);
        return;
    }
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
    widget_paragraph(FONT_SMALL, INK_MUTED, "Or drop a photo, logo or model on the window.");
}

static void show_home(Pages *pages, const UiView *view) {
    gui_row(8);
    show_row(pages, view, SETTING_particles);
    show_row(pages, view, SETTING_palette);
    show_essentials(pages, view);
    gui_row(8);
    widget_rule();
    widget_label(gui_row(32), ALIGN_LEFT, FONT_STRONG, INK_TEXT, "Presets");
    gallery_show(&pages->gallery, view);
    gui_row(SECTION_GAP);
    widget_rule();
    widget_label(gui_row(32), ALIGN_LEFT, FONT_STRONG, INK_TEXT, "Pictures and text");
    show_words(pages, view);
    gui_row(SECTION_GAP);
}

void pages_show(Pages *pages, Page page, const UiView *view) {
    if (page == PAGE_HOME) {
        show_home(pages, view);
    } else if (page == PAGE_EXPORT) {
        gui_row(8);
        export_form_show(&pages->export_form, view);
        gui_row(SECTION_GAP);
    } else {
        show_groups(pages, page, view);
    }
}

void pages_clear(Pages *pages) {
    gallery_clear(&pages->gallery);
}

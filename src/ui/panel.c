#include "ui/panel.h"

#include <math.h>

enum { HEADER_HEIGHT = 44, TOOLS_HEIGHT = 46, FOOTER_HEIGHT = 44 };

static void show_header(const UiView *view) {
    Box row = box_inset(gui_row(HEADER_HEIGHT), 0, 9);
    row.width += GAP;
    if (widget_icon_button(box_cut_right(&row, 26), ICON_LEFT, "Hide the panel (Tab)"))
        view_command(view, COMMAND_PANEL, NULL);
    if (widget_icon_button(box_cut_right(&row, 26), ICON_FULLSCREEN, "Full screen (F)"))
        view_command(view, COMMAND_FULLSCREEN, NULL);
    if (widget_icon_button(box_cut_right(&row, 26), ICON_HELP, "Controls (H)"))
        view_command(view, COMMAND_HELP, NULL);
    widget_label(row, ALIGN_LEFT, FONT_STRONG, INK_TEXT, "curlfield");
}

// `lit` is the ink of a tool that is on, else 0.
static bool tool(Box box, Icon icon, const char *label, const char *tip, Ink lit) {
    Touch touch = widget_plate(tip, box, lit ? INK_CONTROL : 0);
    box_cut_top(&box, 4);
    icon_draw(icon, box_cut_top(&box, 22), lit ? lit : INK_TEXT);
    widget_label(box_cut_top(&box, 15), ALIGN_CENTRE, FONT_SMALL, lit ? lit : INK_LABEL, label);
    widget_tooltip(touch, tip, NULL);
    return touch.was_clicked;
}

static void show_tools(const UiView *view) {
    enum { COUNT = 6 };
    Box row = gui_row(TOOLS_HEIGHT), places[COUNT];
    for (int i = 0; i < COUNT; i++) places[i] = box_column(row, i, COUNT, 2);
    bool is_paused = view->is_paused, is_recording = view->is_recording;
    if (tool(places[0], is_paused ? ICON_PLAY : ICON_PAUSE, is_paused ? "Play" : "Pause",
             "Pause or play (Space)", is_paused ? INK_ACCENT : 0))
        view_command(view, COMMAND_PAUSE, NULL);
    if (view->settings->scene == SCENE_FLUID) {
        if (tool(places[1], ICON_CLEAR, "Clear", "Clear the fluid (C); R starts it again", 0))
            view_event(view, EVENT_CLEAR, NULL);
    } else if (tool(places[1], ICON_RESET, "Reset", "Start the scene again (R)", 0)) {
        view_event(view, EVENT_RESET, NULL);
    }
    if (tool(places[2], ICON_FOLDER, "Open", "Open pictures, models, a preset or a take (Ctrl+O)",
             0))
        view_command(view, COMMAND_CHOOSE_FILES, NULL);
    if (tool(places[3], ICON_PHOTO, "Photo", "Save the picture, without the panel (S)", 0))
        view_command(view, COMMAND_SCREENSHOT, NULL);
    if (tool(places[4], is_recording ? ICON_STOP : ICON_RECORD, is_recording ? "Stop" : "Record",
             "Record a take, to export at any size (T)", is_recording ? INK_ALERT : 0))
        view_command(view, COMMAND_RECORD, NULL);
    if (tool(places[5], ICON_CAMERA, "Hands", "Play with your hands, through the camera",
             view->camera ? INK_LIVE : 0))
        view_command(view, COMMAND_CAMERA, NULL);
}

static void show_shapes(Panel *panel, const UiView *view) {
    Box row = gui_row(ROW_HEIGHT), button = box_cut_right(&row, 56);
    box_cut_right(&row, GAP);
    bool shows = widget_entry("words", row, &panel->words, "Type a word or two");
    shows |= widget_button(button, "Show", false);
    if (shows && panel->words.text[0]) {
        view_event(view, EVENT_TEXT, panel->words.text);
        panel->words.text[0] = '\0';
    }
    gui_row(GAP);
    row = gui_row(ROW_HEIGHT);
    if (view->shape_count > 1) {
        if (widget_icon_button(box_cut_right(&row, 28), ICON_RIGHT, "Next shape (Right)"))
            view_event(view, EVENT_NEXT, NULL);
        if (widget_icon_button(box_cut_right(&row, 28), ICON_LEFT, "Previous shape (Left)"))
            view_event(view, EVENT_PREVIOUS, NULL);
        box_cut_right(&row, GAP);
    }
    if (widget_button(row, "Open a picture or model…", false))
        view_command(view, COMMAND_CHOOSE_FILES, NULL);
    gui_row(8);
    widget_paragraph(FONT_SMALL, INK_MUTED, "Or drop files anywhere on the window.");
}

// These stand above the groups.
static bool is_pinned(SettingId id) {
    return id == SETTING_scene || id == SETTING_particles || id == SETTING_palette;
}

// The reason why a setting can do nothing just now, or NULL.
static const char *obstacle(const UiView *view, SettingId id) {
    return id == SETTING_renderer && !view->has_compute ? "Sprites (splats need compute)" : NULL;
}

static void show_group(Panel *panel, const UiView *view, const RowParams *rows,
                       SettingGroup group) {
    if (!(group.scenes & 1U << view->settings->scene)) return;
    if (!widget_section(group.title, &panel->is_open[group.first])) return;
    for (SettingId id = group.first; id < group.end; id++) {
        if (obstacle(view, id))
            row_greyed_out(id, obstacle(view, id));
        else if (!is_pinned(id))
            row_of_setting(rows, id);
    }
    gui_row(10);
}

static void show_sections(Panel *panel, const UiView *view, const RowParams *rows) {
    gui_row(GAP);
    row_of_setting(rows, SETTING_particles);
    if (view->reduction)
        widget_label(gui_row(16), ALIGN_LEFT, FONT_SMALL, INK_MUTED, view->reduction);
    row_of_setting(rows, SETTING_palette);
    gui_row(GAP);

    bool presets_are_open = !panel->presets_are_closed;
    if (widget_section("Presets", &presets_are_open)) {
        gallery_show(&panel->gallery, view);
        gui_row(12);
    }
    panel->presets_are_closed = !presets_are_open;
    if (widget_section("Pictures and text", &panel->shapes_are_open)) {
        show_shapes(panel, view);
        gui_row(12);
    }
    // The table's first group is the least often touched: it goes last.
    SettingGroup group;
    for (int i = 1; setting_group(i, &group); i++) {
        if (group.first == SETTING_autopilot && widget_section("Export", &panel->export_is_open)) {
            export_form_show(&panel->export_form, view);
            gui_row(12);
        }
        show_group(panel, view, rows, group);
    }
    setting_group(0, &group);
    show_group(panel, view, rows, group);
}

static void show_footer(const UiView *view) {
    widget_rule();
    Box row = box_inset(gui_row(FOOTER_HEIGHT - 1), 0, 9);
    Box button = box_cut_right(&row, 104);
    button.x += GAP;
    Touch touch = widget_plate("defaults", button, 0);
    widget_label(button, ALIGN_CENTRE, FONT_SMALL, touch.is_hovered ? INK_TEXT : INK_LABEL,
                 "Restore defaults");
    if (touch.was_clicked) view_command(view, COMMAND_DEFAULTS, NULL);

    const char *renderer = view->renderer == RENDERER_SPLAT ? "splat" : "sprites";
    g_autofree char *timing =
        view->is_paused ? g_strdup("Paused")
                        : g_strdup_printf("%.1f ms  ·  %.0f fps  ·  %s", view->frame_cost * 1000,
                                          1 / fmax(view->frame_period, 1e-4), renderer);
    widget_label(row, ALIGN_LEFT, FONT_SMALL, INK_MUTED, timing);
    widget_tooltip(gui_touch("timing", row), view->gpu,
                   view->has_compute ? "Compute shaders, OpenGL 4.3"
                                     : "Transform feedback, OpenGL 3.3");
}

void panel_show(Panel *panel, const UiView *view, Point room, float opacity) {
    if (view->settings->scene == SCENE_SHAPES && panel->scene != SCENE_SHAPES)
        panel->shapes_are_open = true;
    panel->scene = view->settings->scene;

    RowParams rows = {&panel->rows, view->settings, view->most_particles, view->sink};
    gui_begin_card(&(CardParams){.id = "panel",
                                 .at = {MARGIN, MARGIN},
                                 .padding = {PADDING, 0},
                                 .width = PANEL_WIDTH,
                                 .opacity = opacity});
    show_header(view);
    row_of_segments(&rows, SETTING_scene);
    gui_row(GAP);
    show_tools(view);
    gui_row(GAP);
    widget_rule();
    float taken = gui_row(0).y + FOOTER_HEIGHT + MARGIN;
    gui_begin_scroll("sections", floorf(fminf(panel->content_height, room.y - taken)));
    show_sections(panel, view, &rows);
    panel->content_height = gui_end_scroll();
    show_footer(view);
    gui_end_card();
}

void panel_show_handle(const UiView *view, float opacity) {
    gui_begin_card(&(CardParams){.id = "handle",
                                 .at = {MARGIN, MARGIN},
                                 .padding = {4, 4},
                                 .width = 44,
                                 .opacity = opacity});
    if (widget_icon_button(gui_row(36), ICON_SLIDERS, "Show the panel (Tab)"))
        view_command(view, COMMAND_PANEL, NULL);
    gui_end_card();
}

void panel_clear(Panel *panel) {
    gallery_clear(&panel->gallery);
}

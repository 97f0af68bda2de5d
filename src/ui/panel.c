#include "ui/panel.h"

#include <math.h>

enum { HEADER_HEIGHT = 44, TOOLS_HEIGHT = 46, FOOTER_HEIGHT = 44, REDUCTION_HEIGHT = 18 };

// True if it has opened its page.
static bool page_button(Panel *panel, Box box, Page page, Icon icon, const char *tip) {
    if (panel->page == page) gui_fill(box, CONTROL_RADIUS, INK_CHOSEN);
    if (!widget_icon_button(box, icon, tip)) return false;
    panel->page = panel->page == page ? PAGE_HOME : page;
    return panel->page == page;
}

static void show_header(Panel *panel, const UiView *view) {
    Box row = box_inset(gui_row(HEADER_HEIGHT), 0, 9);
    row.width += GAP;
    if (widget_icon_button(box_cut_right(&row, 26), ICON_LEFT, "Hide the panel (Tab)"))
        view_command(view, COMMAND_PANEL, NULL);
    if (widget_icon_button(box_cut_right(&row, 26), ICON_FULLSCREEN, "Full screen (F)"))
        view_command(view, COMMAND_FULLSCREEN, NULL);
    if (widget_icon_button(box_cut_right(&row, 26), ICON_HELP, "Controls (H)"))
        view_command(view, COMMAND_HELP, NULL);
    page_button(panel, box_cut_right(&row, 26), PAGE_SETUP, ICON_SLIDERS, "Setup");
    if (page_button(panel, box_cut_right(&row, 26), PAGE_SEARCH, ICON_SEARCH, "Find a setting"))
        gui_focus_next();
    box_cut_right(&row, GAP);
    if (panel->page == PAGE_SEARCH)
        widget_field(row, &panel->pages.search, "Find a setting");
    else
        widget_label(row, ALIGN_LEFT, FONT_STRONG, INK_TEXT, "curlfield");
}

// `lit` is the ink of a tool that is on, else 0.
static bool tool(Box box, Icon icon, const char *label, const char *tip, Ink lit) {
    Touch touch = widget_plate(tip, box, lit ? INK_CONTROL : 0);
    widget_tooltip(box, tip, NULL);
    box_cut_top(&box, 4);
    icon_draw(icon, box_cut_top(&box, 22), lit ? lit : INK_TEXT);
    widget_label(box_cut_top(&box, 15), ALIGN_CENTRE, FONT_SMALL, lit ? lit : INK_LABEL, label);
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
    if (view->can_clear) {
        if (tool(places[1], ICON_CLEAR, "Clear", "Clear the fluid (C); R starts it again", 0))
            view_event(view, EVENT_CLEAR, NULL);
    } else if (tool(places[1], ICON_RESET, "Reset", "Start the scene again (R)", 0)) {
        view_event(view, EVENT_RESET, NULL);
    }
    if (tool(places[2], ICON_FOLDER, "Open", "Open pictures, models, a preset or a take (Ctrl+O)",
             0))
        view_command(view, COMMAND_CHOOSE_FILES, NULL);
    if (tool(places[3], ICON_PHOTO, "Snap", "Save the picture, without the panel (S)", 0))
        view_command(view, COMMAND_SCREENSHOT, NULL);
    if (tool(places[4], is_recording ? ICON_STOP : ICON_RECORD, is_recording ? "Stop" : "Record",
             "Record a take, to export at any size (T)", is_recording ? INK_ALERT : 0))
        view_command(view, COMMAND_RECORD, NULL);
    if (tool(places[5], ICON_CAMERA, "Camera", "Play with your body and hands, through the camera",
             view->camera ? INK_LIVE : 0))
        view_command(view, COMMAND_CAMERA, NULL);
}

static float footer_height(const UiView *view) {
    return view->reduction[0] ? FOOTER_HEIGHT + REDUCTION_HEIGHT : FOOTER_HEIGHT;
}

static void show_footer(const UiView *view) {
    widget_rule();
    Box row = box_inset(gui_row(footer_height(view) - 1), 0, 9);
    if (view->reduction[0])
        widget_label(box_cut_top(&row, REDUCTION_HEIGHT), ALIGN_LEFT, FONT_SMALL, INK_LABEL,
                     view->reduction);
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
    gui_touch("timing", row);
    widget_tooltip(row, view->gpu,
                   view->has_compute ? "Compute shaders, OpenGL 4.3"
                                     : "Transform feedback, OpenGL 3.3");
}

void panel_show(Panel *panel, const UiView *view, Point room, float opacity) {
    RowParams rows = {.settings = view->settings, .sink = view->sink};
    gui_begin_card(&(CardParams){.id = "panel",
                                 .at = {MARGIN, MARGIN},
                                 .padding = {PADDING, 0},
                                 .width = PANEL_WIDTH,
                                 .opacity = opacity});
    show_header(panel, view);
    row_of_segments(&rows, SETTING_scene);
    gui_row(GAP);
    show_tools(view);
    panel->page = (Page)widget_tabs(gui_row(34), page_tabs, (int)panel->page);
    widget_rule();
    float taken = gui_row(0).y + footer_height(view) + MARGIN,
          *height = &panel->page_heights[panel->page];
    gui_begin_scroll((char[]){(char)('A' + panel->page), '\0'},
                     floorf(fminf(*height > 0 ? *height : room.y, room.y - taken)));
    pages_show(&panel->pages, panel->page, view);
    *height = gui_end_scroll();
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

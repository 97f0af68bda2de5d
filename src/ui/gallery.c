#include "ui/gallery.h"

#include "settings/preset.h"

enum { COLUMNS = 3, TILE_HEIGHT = 38 };

typedef struct {
    char *name;
    Settings look;
} Tile;

static void tile_free(void *tile) {
    g_free(((Tile *)tile)->name);
    g_free(tile);
}

// A preset that does not load still gets a tile: a click on it says what is wrong.
static void add_tiles(Gallery *gallery, char **names) {
    for (char **name = names; *name; name++) {
        Tile *tile = g_new(Tile, 1);
        *tile = (Tile){g_strdup(*name), settings_default()};
        SettingsPatch preset;
        if (preset_load(*name, &preset, NULL)) settings_patch(&tile->look, &preset);
        g_ptr_array_add(gallery->tiles, tile);
    }
    g_strfreev(names);
}

static bool has_look(const Settings *settings, const Settings *look) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!(setting_table[id].flags & (SETTING_MACHINE | SETTING_FORGOTTEN)) &&
            !settings_agree(settings, look, id))
            return false;
    return true;
}

// `key` is 0 for one of the user's own.
static void show_tile(const Tile *tile, guint key, Box box, const UiView *view) {
    gui_begin_scope(tile->name);
    bool is_chosen = has_look(view->settings, &tile->look);
    Touch touch = widget_plate("tile", box, is_chosen ? INK_HOVER : INK_CONTROL);
    gui_end_scope();
    if (is_chosen) gui_outline(box, CONTROL_RADIUS, 1, INK_ACCENT);
    Box inside = box_inset(box, 8, 5), words = box_cut_top(&inside, 18);
    if (key) {
        char digit[] = {(char)('0' + key), '\0'};
        widget_label(box_cut_right(&words, 9), ALIGN_RIGHT, FONT_SMALL, INK_MUTED, digit);
    }
    g_autofree char *label = key ? name_to_label(tile->name) : g_utf8_make_valid(tile->name, -1);
    widget_label(words, ALIGN_LEFT, FONT_BODY, INK_TEXT, label);
    widget_palette(box_inset(inside, 0, 3), 2, &tile->look.palette);
    if (!key) widget_tooltip(box, label, "Your own preset");
    if (touch.was_clicked) view_command(view, COMMAND_PRESET, tile->name);
}

static void offer_saving(Gallery *gallery, const UiView *view) {
    if (!widget_prompt(gui_row(ROW_HEIGHT), &gallery->name, "Name this look to keep it", "Save"))
        return;
    view_command(view, COMMAND_SAVE_PRESET, g_strstrip(gallery->name.text));
    gallery->name.text[0] = '\0';
    gallery_clear(gallery);
}

void gallery_show(Gallery *gallery, const UiView *view) {
    if (!gallery->tiles) {
        gallery->tiles = g_ptr_array_new_with_free_func(tile_free);
        add_tiles(gallery, preset_built_in_names());
        gallery->built_in = gallery->tiles->len;
        add_tiles(gallery, preset_user_names());
    }
    Box row = {0};
    for (guint i = 0; i < gallery->tiles->len; i++) {
        int column = (int)i % COLUMNS;
        if (column == 0) row = gui_row(TILE_HEIGHT + GAP), row.height = TILE_HEIGHT;
        show_tile(gallery->tiles->pdata[i], i < gallery->built_in ? i + 1 : 0,
                  box_column(row, column, COLUMNS, GAP), view);
    }
    offer_saving(gallery, view);
}

void gallery_clear(Gallery *gallery) {
    g_clear_pointer(&gallery->tiles, g_ptr_array_unref);
}

#include "ui/gallery.h"

#include "settings/preset.h"
#include "settings/preset_keys.h"

enum { COLUMNS = 4, PICTURE_HEIGHT = 37, NAME_HEIGHT = 19, MENU_WIDTH = 236 };

typedef struct {
    char *name, *label, *thumbnail;
    Settings look;
    int key; // or 0
    bool is_own;
} Tile;

static void tile_free(void *data) {
    Tile *tile = data;
    g_free(tile->name);
    g_free(tile->label);
    g_free(tile->thumbnail);
    g_free(tile);
}

// A preset that does not load still gets a tile: a click on it says what is wrong.
static void add_tiles(Gallery *gallery, char **names, char **keys, bool are_own) {
    for (char **name = names; *name; name++) {
        Tile *tile = g_new(Tile, 1);
        *tile = (Tile){.name = g_strdup(*name),
                       .label = are_own ? g_utf8_make_valid(*name, -1) : name_to_label(*name),
                       .look = settings_default(),
                       .is_own = are_own};
        SettingsPatch preset;
        if (preset_load(*name, &preset, NULL)) settings_patch(&tile->look, &preset);
        tile->thumbnail = thumbnail_key(*name, &tile->look);
        for (int i = 0; i < PRESET_KEYS; i++)
            if (g_strcmp0(keys[i], *name) == 0) tile->key = i + 1;
        g_ptr_array_add(gallery->tiles, tile);
    }
    g_strfreev(names);
}

static void read_tiles(Gallery *gallery) {
    if (gallery->is_stale) gallery_clear(gallery);
    if (gallery->tiles) return;
    gallery->tiles = g_ptr_array_new_with_free_func(tile_free);
    g_auto(GStrv) keys = preset_keys();
    add_tiles(gallery, preset_built_in_names(), keys, false);
    add_tiles(gallery, preset_user_names(), keys, true);
}

static void show_menu(Gallery *gallery, const Tile *tile, const UiView *view) {
    static const char *const keys[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", NULL};
    Command command = {.kind = COMMAND_KEY_PRESET, .text = tile->name};
    widget_label(gui_row(22), ALIGN_LEFT, FONT_SMALL, INK_MUTED, "Put it on a key");
    command.index = 1 + widget_segments(gui_row(ROW_HEIGHT), keys, tile->key - 1);
    bool is_done = command.index;
    if (command.index == tile->key) command.index = 0;
    if (tile->is_own) {
        gui_row(8);
        if (widget_prompt(gui_row(ROW_HEIGHT), &gallery->new_name, "New name", "Rename")) {
            command.kind = COMMAND_RENAME_PRESET;
            command.new_name = g_strstrip(gallery->new_name.text);
            is_done = true;
        }
        gui_row(GAP);
        if (widget_button(gui_row(ROW_HEIGHT), "Delete", false)) {
            command.kind = COMMAND_DELETE_PRESET;
            is_done = true;
        }
    }
    if (!is_done) return;
    command_send(view->sink, &command);
    gallery->is_stale = true;
    gui_close_popup();
}

// The key, which gives way to the menu's button under the mouse.
static void show_corner(Gallery *gallery, const Tile *tile, Box box, bool is_hovered,
                        const UiView *view) {
    Box corner = box_cut_right(&box, is_hovered ? 18 : 8);
    char digit[] = {(char)('0' + tile->key), '\0'};
    if (!is_hovered && tile->key) widget_label(corner, ALIGN_RIGHT, FONT_SMALL, INK_MUTED, digit);
    if (is_hovered &&
        widget_icon_button(corner, ICON_MORE,
                           tile->is_own ? "Key, rename or delete" : "Put it on a key")) {
        g_strlcpy(gallery->new_name.text, tile->label, sizeof gallery->new_name.text);
        gui_open_popup("menu");
    }
    widget_label(box, ALIGN_LEFT, FONT_SMALL, is_hovered ? INK_TEXT : INK_LABEL, tile->label);
    if (!gui_begin_popup("menu", (Point){box.x, box.y + box.height}, MENU_WIDTH)) return;
    show_menu(gallery, tile, view);
    gui_end_popup();
}

static void show_tile(Gallery *gallery, const Tile *tile, Box box, const UiView *view) {
    gui_begin_scope(tile->name);
    bool is_hovered = gui_is_mouse_in(box);
    Box picture = box_cut_top(&box, PICTURE_HEIGHT);
    GLuint texture = thumbnails_find(view->thumbnails, tile->thumbnail, tile->name);
    if (texture) {
        gui_picture(picture, 5, texture);
    } else {
        gui_fill(picture, 5, ink_of(tile->look.background));
        widget_palette(box_inset(picture, 8, 16), 2, &tile->look.palette);
    }
    bool is_chosen = looks_agree(view->settings, &tile->look);
    gui_outline(picture, 5, is_chosen ? 1.5F : 1,
                is_chosen    ? INK_ACCENT
                : is_hovered ? INK_LABEL
                             : INK_EDGE);
    if (gui_touch("tile", picture).was_clicked) view_command(view, COMMAND_PRESET, tile->name);
    if (tile->is_own) widget_tooltip(picture, tile->label, "Your own preset");
    show_corner(gallery, tile, box, is_hovered, view);
    gui_end_scope();
}

static void offer_saving(Gallery *gallery, const UiView *view) {
    if (!widget_prompt(gui_row(ROW_HEIGHT), &gallery->name, "Name this look to keep it", "Save"))
        return;
    view_command(view, COMMAND_SAVE_PRESET, g_strstrip(gallery->name.text));
    gallery->name.text[0] = '\0';
    gallery->is_stale = true;
}

void gallery_show(Gallery *gallery, const UiView *view) {
    read_tiles(gallery);
    Box row = {0};
    for (guint i = 0; i < gallery->tiles->len; i++) {
        int column = (int)i % COLUMNS;
        if (column == 0) row = box_inset(gui_row(PICTURE_HEIGHT + NAME_HEIGHT + 4), 0, 2);
        show_tile(gallery, gallery->tiles->pdata[i], box_column(row, column, COLUMNS, GAP), view);
    }
    gui_row(4);
    offer_saving(gallery, view);
}

char **gallery_names(Gallery *gallery) {
    read_tiles(gallery);
    char **names = g_new0(char *, gallery->tiles->len + 1);
    for (guint i = 0; i < gallery->tiles->len; i++)
        names[i] = g_strdup(((Tile *)gallery->tiles->pdata[i])->label);
    return names;
}

void gallery_clear(Gallery *gallery) {
    g_clear_pointer(&gallery->tiles, g_ptr_array_unref);
    gallery->is_stale = false;
}

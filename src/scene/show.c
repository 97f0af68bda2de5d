#include "scene/show.h"

#include "shape/load.h"

// A live show waits this long for its first shape, so that the first frame is usually formed.
enum { OPENING_WAIT_MICROSECONDS = 250000 };

enum { LEAST_PICTURE_PIXELS = 6000000 };

typedef struct {
    SourceKind kind;
    char *text, *title;
    Builtin builtin;
    bool has_failed;
    bool is_new; // a user has added it, and has not seen it yet
} Entry;

// What a shape depends on, beside its entry.
typedef struct {
    uint32_t sites, pixels, seed;
    char font[SETTING_TEXT_SIZE];
    bool has_z_upward;
} Recipe;

typedef struct {
    Entry *entry;
    Recipe recipe;
    Load *load; // NULL once it is on the GPU
} Order;

struct Show {
    const SceneHost *host;
    GPtrArray *entries;
    Entry *wanted;
    int direction; // in which to pass over a failure
    Order shown, coming;
    Figure *figure;
    unsigned editions;
    Recipe recipe; // at the last update
};

static void free_entry(void *data) {
    Entry *entry = data;
    g_free(entry->text);
    g_free(entry->title);
    g_free(entry);
}

static Entry *add_entry(Show *show, Entry entry) {
    Entry *added = g_memdup2(&entry, sizeof entry);
    g_ptr_array_add(show->entries, added);
    return added;
}

static Entry *add_event(Show *show, const Event *event) {
    bool is_file = event->kind == EVENT_FILE;
    return add_entry(
        show, (Entry){
                  .kind = is_file ? SOURCE_FILE : SOURCE_TEXT,
                  .text = g_strdup(event->text),
                  .title = is_file ? g_filename_display_basename(event->text) : g_strdup("text"),
              });
}

static void play_builtins(Show *show) {
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        Entry *entry = add_entry(show, (Entry){.kind = SOURCE_BUILTIN, .builtin = builtin});
        if (builtin == 0) show->wanted = entry;
    }
}

static Entry *entry_at(const Show *show, int64_t turn) {
    int64_t count = show->entries->len;
    return show->entries->pdata[(turn % count + count) % count];
}

static bool has_builtins(const Show *show) {
    for (unsigned i = 0; i < show->entries->len; i++)
        if (entry_at(show, i)->kind == SOURCE_BUILTIN) return true;
    return false;
}

// The nearest entry beyond `from` that has not failed: at worst `from` itself, else NULL.
static Entry *neighbour(const Show *show, const Entry *from, int direction) {
    unsigned start = 0;
    g_ptr_array_find(show->entries, from, &start);
    for (int64_t i = 1; i <= show->entries->len; i++)
        if (!entry_at(show, start + i * direction)->has_failed)
            return entry_at(show, start + i * direction);
    return NULL;
}

Show *show_create(const SceneHost *host) {
    Show *show = g_new0(Show, 1);
    *show =
        (Show){.host = host, .entries = g_ptr_array_new_with_free_func(free_entry), .direction = 1};
    for (int i = 0; i < host->shape_count; i++) add_event(show, &host->shapes[i]);
    if (host->shape_count == 0) play_builtins(show);
    show->wanted = entry_at(show, 0);
    return show;
}

static void drop_order(Order *order) {
    load_cancel(order->load);
    *order = (Order){0};
}

static void drop_shapes(Show *show) {
    drop_order(&show->coming);
    drop_order(&show->shown);
    figure_release(g_steal_pointer(&show->figure));
}

void show_destroy(Show *show) {
    if (!show) return;
    drop_shapes(show);
    g_ptr_array_unref(show->entries);
    g_free(show);
}

void show_apply(Show *show, const Event *event) {
    if (event->kind == EVENT_FILE || event->kind == EVENT_TEXT) {
        // Of several files that are dropped together, the first is shown.
        bool follows_another =
            show->wanted && show->wanted->is_new && show->coming.entry != show->wanted;
        Entry *entry = add_event(show, event);
        entry->is_new = true;
        if (!follows_another) show->wanted = entry;
        show->direction = 1;
    } else if (show_is_used(show->host->settings) &&
               (event->kind == EVENT_NEXT || event->kind == EVENT_PREVIOUS)) {
        show->direction = event->kind == EVENT_NEXT ? 1 : -1;
        show->wanted = neighbour(show, show->wanted, show->direction);
    }
}

void show_go(Show *show, int64_t turn) {
    show->direction = 1;
    show->wanted = neighbour(show, entry_at(show, turn - 1), 1);
}

static Recipe recipe_of(const SceneHost *host) {
    const Settings *settings = host->settings;
    int64_t most = MIN(MOST_SITES, (int64_t)SITES_IN_ROW * host->gpu->largest_texture);
    Recipe recipe = {
        .sites = (uint32_t)CLAMP(settings->particles, LEAST_SITES, most),
        .seed = (uint32_t)settings->seed,
        .has_z_upward = settings->z_up,
    };
    // A picture has detail to spare for zooming, in steps so coarse that resizing seldom reloads
    // it.
    size_t pixels = LEAST_PICTURE_PIXELS;
    while (pixels < 2 * (size_t)host->size.width * (size_t)host->size.height) pixels *= 4;
    recipe.pixels = (uint32_t)MIN(pixels, recipe.sites);
    g_strlcpy(recipe.font, settings->font, sizeof recipe.font);
    return recipe;
}

// Whether the shape would be the same in all but its sampling.
static bool looks_alike(const Order *order, const Entry *entry, const Recipe *recipe) {
    if (order->entry != entry) return false;
    if (entry->kind == SOURCE_FILE) return order->recipe.has_z_upward == recipe->has_z_upward;
    bool is_text = entry->kind == SOURCE_TEXT || entry->builtin == BUILTIN_NAME;
    return !is_text || g_str_equal(order->recipe.font, recipe->font);
}

static bool is_satisfied(const Show *show) {
    const Recipe *made = &show->shown.recipe, *recipe = &show->recipe;
    if (!show->figure || !looks_alike(&show->shown, show->wanted, recipe)) return false;
    const Shape *shape = &show->figure->shape;
    if (shape->form == SHAPE_FLAT)
        return made->pixels == recipe->pixels ||
               (shape->is_complete && shape->count <= recipe->pixels);
    return made->seed == recipe->seed &&
           (made->sites == recipe->sites || (shape->is_complete && shape->count <= recipe->sites));
}

// A live load runs to its end even if a slider moves meanwhile, and is refined afterwards.
static void order(Show *show, Entry *entry) {
    const Recipe *recipe = &show->recipe, *ordered = &show->coming.recipe;
    if (looks_alike(&show->coming, entry, recipe) &&
        (show->host->is_live ||
         (ordered->sites == recipe->sites && ordered->pixels == recipe->pixels &&
          ordered->seed == recipe->seed)))
        return;
    drop_order(&show->coming);
    ShapeRequest request = {
        .kind = entry->kind,
        .text = entry->text,
        .builtin = entry->builtin,
        .font = recipe->font,
        .sites = recipe->sites,
        .pixels = recipe->pixels,
        .seed = recipe->seed,
        .has_z_upward = recipe->has_z_upward,
    };
    show->coming = (Order){entry, *recipe, load_shape(&request)};
}

static void pass_over(Show *show, const Order *failed) {
    Entry *entry = failed->entry;
    if (entry == show->shown.entry) { // it stays as it is, and is not tried again
        show->shown = *failed;
        return;
    }
    entry->has_failed = true;
    show->wanted = neighbour(show, entry, show->direction);
    bool was_last_new = entry->is_new && !(show->wanted && show->wanted->is_new);
    if (was_last_new && show->shown.entry) show->wanted = show->shown.entry;
    entry->is_new = false;
    if (!show->wanted && !has_builtins(show)) play_builtins(show);
}

// A user's shapes take the place of the built-in ones.
static void retire_builtins(Show *show) {
    for (unsigned i = show->entries->len; i-- > 0;) {
        entry_at(show, i)->is_new = false;
        if (entry_at(show, i)->kind == SOURCE_BUILTIN) g_ptr_array_remove_index(show->entries, i);
    }
}

// Waits for the coming shape, if it must, and shows it.
static bool collect(Show *show, GError **error) {
    Order arrived = show->coming;
    show->coming = (Order){0};
    Loaded loaded;
    if (!load_finish(g_steal_pointer(&arrived.load), &loaded, error)) {
        pass_over(show, &arrived);
        return false;
    }
    show->editions += !looks_alike(&show->shown, arrived.entry, &arrived.recipe);
    figure_release(show->figure);
    show->figure = figure_create(show->host->gpu, &loaded.shape, show->editions);
    show->shown = arrived;
    loaded_destroy(&loaded);
    if (arrived.entry->kind != SOURCE_BUILTIN) retire_builtins(show);
    return true;
}

static void follow_settings(Show *show) {
    Recipe recipe = recipe_of(show->host);
    for (unsigned i = 0; !g_str_equal(recipe.font, show->recipe.font) && i < show->entries->len;
         i++)
        if (entry_at(show, i)->kind != SOURCE_FILE) entry_at(show, i)->has_failed = false;
    show->recipe = recipe;
}

bool show_update(Show *show, bool is_needed) {
    follow_settings(show);
    while (show->wanted && (is_needed || show->wanted->is_new) && !is_satisfied(show)) {
        order(show, show->wanted);
        if (show->host->is_live && !load_is_done(show->coming.load)) return false;
        bool is_new = show->wanted->is_new;
        GError *problem = NULL;
        if (!collect(show, &problem))
            g_queue_push_tail(show->host->problems, problem);
        else if (is_new)
            return true;
    }
    if (!is_needed) {
        drop_shapes(show);
    } else if (show->wanted && show->host->is_live) {
        Entry *ahead = neighbour(show, show->wanted, 1);
        if (ahead && ahead != show->wanted) order(show, ahead);
    }
    return false;
}

static bool check_files(const Show *show, GError **error) {
    for (unsigned i = 0; i < show->entries->len; i++) {
        const Entry *entry = entry_at(show, i);
        if (entry->kind == SOURCE_FILE && !g_file_test(entry->text, G_FILE_TEST_EXISTS))
            return error_fail(error, "%s: no such file; check its name", entry->text);
    }
    return true;
}

bool show_open(Show *show, GError **error) {
    follow_settings(show);
    if (!show->wanted || is_satisfied(show)) return true;
    bool is_live = show->host->is_live;
    if (!is_live && !show->figure && !check_files(show, error)) return false;
    order(show, show->wanted);
    if (!is_live) return collect(show, error);
    gint64 deadline = g_get_monotonic_time() + (show->editions ? 0 : OPENING_WAIT_MICROSECONDS);
    while (!load_is_done(show->coming.load) && g_get_monotonic_time() < deadline) g_usleep(1000);
    show_update(show, true);
    return true;
}

Figure *show_figure(const Show *show) {
    return show->figure;
}

int show_length(const Show *show) {
    int length = 0;
    for (unsigned i = 0; i < show->entries->len; i++) length += !entry_at(show, i)->has_failed;
    return length;
}

bool show_is_waiting(const Show *show) {
    return show->wanted && show->wanted != show->shown.entry;
}

void show_describe(const Show *show, SceneView *view) {
    if (show->figure) view->shape_count = show_length(show);
    if (show->shown.entry) view->shown = show->shown.entry->text;
    const Entry *entry = show->wanted;
    bool is_loading = entry && show->coming.entry == entry;
    view->is_changing |=
        is_loading || (entry && entry->is_new) || (show->figure && show_is_waiting(show));
    if (!is_loading || !entry->title) return;
    view->loading = entry->title;
    view->progress = load_progress(show->coming.load);
}

#include "content/playlist.h"

#include "shape/load.h"

// A live playlist waits this long for its first shape, so that the first frame is usually formed.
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

struct Playlist {
    const SceneHost *host;
    GPtrArray *entries;
    Entry *wanted;
    int direction; // in which to pass over a failure
    Order shown, coming;
    GpuShape *gpu_shape;
    unsigned editions;
    Recipe recipe; // at the last update
};

static void free_entry(void *data) {
    Entry *entry = data;
    g_free(entry->text);
    g_free(entry->title);
    g_free(entry);
}

static Entry *add_entry(Playlist *playlist, Entry entry) {
    Entry *added = g_memdup2(&entry, sizeof entry);
    g_ptr_array_add(playlist->entries, added);
    return added;
}

static Entry *add_event(Playlist *playlist, const Event *event) {
    bool is_file = event->kind == EVENT_FILE;
    return add_entry(playlist, (Entry){
                                   .kind = is_file ? SOURCE_FILE : SOURCE_TEXT,
                                   .text = g_strdup(event->text),
                                   .title = is_file ? g_filename_display_basename(event->text)
                                                    : g_strdup("text"),
                               });
}

static void play_builtins(Playlist *playlist) {
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        Entry *entry = add_entry(playlist, (Entry){.kind = SOURCE_BUILTIN, .builtin = builtin});
        if (builtin == 0) playlist->wanted = entry;
    }
}

static Entry *entry_at(const Playlist *playlist, int64_t turn) {
    int64_t count = playlist->entries->len;
    return playlist->entries->pdata[(turn % count + count) % count];
}

static bool has_builtins(const Playlist *playlist) {
    for (unsigned i = 0; i < playlist->entries->len; i++)
        if (entry_at(playlist, i)->kind == SOURCE_BUILTIN) return true;
    return false;
}

// The nearest entry beyond `from` that has not failed: at worst `from` itself, else NULL.
static Entry *neighbour(const Playlist *playlist, const Entry *from, int direction) {
    unsigned start = 0;
    g_ptr_array_find(playlist->entries, from, &start);
    for (int64_t i = 1; i <= playlist->entries->len; i++)
        if (!entry_at(playlist, start + i * direction)->has_failed)
            return entry_at(playlist, start + i * direction);
    return NULL;
}

Playlist *playlist_create(const SceneHost *host) {
    Playlist *playlist = g_new0(Playlist, 1);
    *playlist = (Playlist){
        .host = host, .entries = g_ptr_array_new_with_free_func(free_entry), .direction = 1};
    for (int i = 0; i < host->shape_count; i++) add_event(playlist, &host->shapes[i]);
    if (host->shape_count == 0) play_builtins(playlist);
    playlist->wanted = entry_at(playlist, 0);
    return playlist;
}

static void drop_order(Order *order) {
    load_cancel(order->load);
    *order = (Order){0};
}

static void drop_shapes(Playlist *playlist) {
    drop_order(&playlist->coming);
    drop_order(&playlist->shown);
    gpu_shape_release(g_steal_pointer(&playlist->gpu_shape));
}

void playlist_destroy(Playlist *playlist) {
    if (!playlist) return;
    drop_shapes(playlist);
    g_ptr_array_unref(playlist->entries);
    g_free(playlist);
}

void playlist_apply(Playlist *playlist, const Event *event) {
    if (event->kind == EVENT_FILE || event->kind == EVENT_TEXT) {
        // Of several files that are dropped together, the first is shown.
        bool follows_another = playlist->wanted && playlist->wanted->is_new &&
                               playlist->coming.entry != playlist->wanted;
        Entry *entry = add_event(playlist, event);
        entry->is_new = true;
        if (!follows_another) playlist->wanted = entry;
        playlist->direction = 1;
    } else if (playlist_is_used(playlist->host->settings) &&
               (event->kind == EVENT_NEXT || event->kind == EVENT_PREVIOUS)) {
        playlist->direction = event->kind == EVENT_NEXT ? 1 : -1;
        playlist->wanted = neighbour(playlist, playlist->wanted, playlist->direction);
    }
}

void playlist_go(Playlist *playlist, int64_t turn) {
    playlist->direction = 1;
    playlist->wanted = neighbour(playlist, entry_at(playlist, turn - 1), 1);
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

static bool is_satisfied(const Playlist *playlist) {
    const Recipe *made = &playlist->shown.recipe, *recipe = &playlist->recipe;
    if (!playlist->gpu_shape || !looks_alike(&playlist->shown, playlist->wanted, recipe))
        return false;
    const Shape *shape = &playlist->gpu_shape->shape;
    if (shape->form == SHAPE_FLAT)
        return made->pixels == recipe->pixels ||
               (shape->is_complete && shape->count <= recipe->pixels);
    return made->seed == recipe->seed &&
           (made->sites == recipe->sites || (shape->is_complete && shape->count <= recipe->sites));
}

// A live load runs to its end even if a slider moves meanwhile, and is refined afterwards.
static void order(Playlist *playlist, Entry *entry) {
    const Recipe *recipe = &playlist->recipe, *ordered = &playlist->coming.recipe;
    if (looks_alike(&playlist->coming, entry, recipe) &&
        (playlist->host->is_live ||
         (ordered->sites == recipe->sites && ordered->pixels == recipe->pixels &&
          ordered->seed == recipe->seed)))
        return;
    drop_order(&playlist->coming);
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
    playlist->coming = (Order){entry, *recipe, load_shape(&request)};
}

static void pass_over(Playlist *playlist, const Order *failed) {
    Entry *entry = failed->entry;
    if (entry == playlist->shown.entry) { // it stays as it is, and is not tried again
        playlist->shown = *failed;
        return;
    }
    entry->has_failed = true;
    playlist->wanted = neighbour(playlist, entry, playlist->direction);
    bool was_last_new = entry->is_new && !(playlist->wanted && playlist->wanted->is_new);
    if (was_last_new && playlist->shown.entry) playlist->wanted = playlist->shown.entry;
    entry->is_new = false;
    if (!playlist->wanted && !has_builtins(playlist)) play_builtins(playlist);
}

// A user's shapes take the place of the built-in ones.
static void retire_builtins(Playlist *playlist) {
    for (unsigned i = playlist->entries->len; i-- > 0;) {
        entry_at(playlist, i)->is_new = false;
        if (entry_at(playlist, i)->kind == SOURCE_BUILTIN)
            g_ptr_array_remove_index(playlist->entries, i);
    }
}

// Waits for the coming shape, if it must, and shows it.
static bool collect(Playlist *playlist, GError **error) {
    Order arrived = playlist->coming;
    playlist->coming = (Order){0};
    Loaded loaded;
    if (!load_finish(g_steal_pointer(&arrived.load), &loaded, error)) {
        pass_over(playlist, &arrived);
        return false;
    }
    playlist->editions += !looks_alike(&playlist->shown, arrived.entry, &arrived.recipe);
    gpu_shape_release(playlist->gpu_shape);
    playlist->gpu_shape = gpu_shape_create(playlist->host->gpu, &loaded.shape, playlist->editions);
    playlist->shown = arrived;
    loaded_destroy(&loaded);
    if (arrived.entry->kind != SOURCE_BUILTIN) retire_builtins(playlist);
    return true;
}

static void follow_settings(Playlist *playlist) {
    Recipe recipe = recipe_of(playlist->host);
    for (unsigned i = 0;
         !g_str_equal(recipe.font, playlist->recipe.font) && i < playlist->entries->len; i++)
        if (entry_at(playlist, i)->kind != SOURCE_FILE) entry_at(playlist, i)->has_failed = false;
    playlist->recipe = recipe;
}

bool playlist_update(Playlist *playlist, bool is_needed) {
    follow_settings(playlist);
    while (playlist->wanted && (is_needed || playlist->wanted->is_new) && !is_satisfied(playlist)) {
        order(playlist, playlist->wanted);
        if (playlist->host->is_live && !load_is_done(playlist->coming.load)) return false;
        bool is_new = playlist->wanted->is_new;
        GError *problem = NULL;
        if (!collect(playlist, &problem))
            g_queue_push_tail(playlist->host->problems, problem);
        else if (is_new)
            return true;
    }
    if (!is_needed) {
        drop_shapes(playlist);
    } else if (playlist->wanted && playlist->host->is_live) {
        Entry *ahead = neighbour(playlist, playlist->wanted, 1);
        if (ahead && ahead != playlist->wanted) order(playlist, ahead);
    }
    return false;
}

static bool check_files(const Playlist *playlist, GError **error) {
    for (unsigned i = 0; i < playlist->entries->len; i++) {
        const Entry *entry = entry_at(playlist, i);
        if (entry->kind == SOURCE_FILE && !g_file_test(entry->text, G_FILE_TEST_EXISTS))
            return error_fail(error, "%s: no such file; check its name", entry->text);
    }
    return true;
}

bool playlist_open(Playlist *playlist, GError **error) {
    follow_settings(playlist);
    if (!playlist->wanted || is_satisfied(playlist)) return true;
    bool is_live = playlist->host->is_live;
    if (!is_live && !playlist->gpu_shape && !check_files(playlist, error)) return false;
    order(playlist, playlist->wanted);
    if (!is_live) return collect(playlist, error);
    gint64 deadline = g_get_monotonic_time() + (playlist->editions ? 0 : OPENING_WAIT_MICROSECONDS);
    while (!load_is_done(playlist->coming.load) && g_get_monotonic_time() < deadline)
        g_usleep(1000);
    playlist_update(playlist, true);
    return true;
}

GpuShape *playlist_shape(const Playlist *playlist) {
    return playlist->gpu_shape;
}

int playlist_length(const Playlist *playlist) {
    int length = 0;
    for (unsigned i = 0; i < playlist->entries->len; i++)
        length += !entry_at(playlist, i)->has_failed;
    return length;
}

bool playlist_is_waiting(const Playlist *playlist) {
    return playlist->wanted && playlist->wanted != playlist->shown.entry;
}

void playlist_describe(const Playlist *playlist, SceneView *view) {
    if (playlist->gpu_shape) view->shape_count = playlist_length(playlist);
    if (playlist->shown.entry) view->shown = playlist->shown.entry->text;
    const Entry *entry = playlist->wanted;
    bool is_loading = entry && playlist->coming.entry == entry;
    view->is_changing |= is_loading || (entry && entry->is_new) ||
                         (playlist->gpu_shape && playlist_is_waiting(playlist));
    if (!is_loading || !entry->title) return;
    view->loading = entry->title;
    view->progress = load_progress(playlist->coming.load);
}

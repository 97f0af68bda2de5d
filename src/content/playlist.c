#include "content/playlist.h"

#include "content/entries.h"
#include "content/recipe.h"

// An entry, as it is made.
typedef struct {
    Entry *entry;
    ContentForm form;
    Recipe recipe;
} Order;

struct Playlist {
    const ContentHost *host;
    Entries entries;
    ContentForm need;
    Recipe recipe; // of now

    Order coming;
    Fetch fetch;

    Order shown; // as one of these two
    GpuShape *shape;
    Texture picture;
    bool is_video;
    GpuVideo video; // it plays on while its shape is made anew
    unsigned edition;
};

Playlist *playlist_create(const ContentHost *host, Events shapes) {
    Playlist *playlist = g_new(Playlist, 1);
    *playlist = (Playlist){.host = host, .entries = entries_create(shapes)};
    return playlist;
}

static void drop_coming(Playlist *playlist) {
    fetch_drop(&playlist->fetch);
    playlist->coming = (Order){0};
}

static void drop_shown(Playlist *playlist) {
    gpu_shape_release(g_steal_pointer(&playlist->shape));
    if (playlist->picture.id) texture_destroy(playlist->host->gpu, &playlist->picture);
    playlist->shown = (Order){0};
    playlist->is_video = false;
}

void playlist_destroy(Playlist *playlist) {
    if (!playlist) return;
    drop_coming(playlist);
    drop_shown(playlist);
    gpu_video_stop(&playlist->video, playlist->host->gpu);
    entries_destroy(&playlist->entries);
    g_free(playlist);
}

void playlist_add(Playlist *playlist, const Event *event, bool keeps_scene) {
    entries_add(&playlist->entries, event, keeps_scene);
}

void playlist_relist(Playlist *playlist, int turn) {
    entries_relist(&playlist->entries, turn);
}

void playlist_end_batch(Playlist *playlist) {
    Entries *entries = &playlist->entries;
    if (entries->retired->len && !entries_have(entries, playlist->coming.entry))
        drop_coming(playlist);
    // No other picture need come to take the place of one that has left the list.
    if (playlist->shown.form == FORM_PICTURE && !entries_have(entries, playlist->shown.entry))
        drop_shown(playlist);
    entries_end_batch(entries, playlist->shown.entry);
}

void playlist_step(Playlist *playlist, int direction) {
    Entries *entries = &playlist->entries;
    Entry *next =
        entries_after(entries, entries->wanted, direction, playlist->need == FORM_PICTURE);
    if (playlist->need == FORM_NONE || !next) return;
    entries->direction = direction;
    entries->wanted = next;
}

void playlist_go(Playlist *playlist, int64_t turn) {
    Entries *entries = &playlist->entries;
    entries->direction = 1;
    entries->wanted = entries_after(entries, entries_at(entries, turn - 1), 1, false);
}

void playlist_follow(Playlist *playlist, ContentForm need) {
    Recipe recipe = recipe_of(playlist->host);
    // Words that failed in one font may do in another.
    for (unsigned i = 0;
         i < playlist->entries.all->len && !g_str_equal(recipe.font, playlist->recipe.font); i++) {
        Entry *entry = entries_at(&playlist->entries, i);
        entry->has_failed &= entry->kind == SOURCE_FILE;
    }
    playlist->recipe = recipe;
    playlist->need = need;
}

// The wanted entry as it should be made. What a user has just added is loaded even if this scene
// cannot show it.
static Order wanted_order(const Playlist *playlist) {
    Entry *entry = playlist->entries.wanted;
    ContentForm form = entry ? playlist->need : FORM_NONE;
    if (form == FORM_PICTURE && entry->is_no_picture) form = FORM_NONE;
    if (form == FORM_NONE && entry && entry->is_new) form = FORM_SHAPE;
    return (Order){entry, form, playlist->recipe};
}

// Whether the two would be the same in all but their sampling.
static bool look_alike(const Order *a, const Order *b) {
    return a->entry == b->entry && a->form == b->form &&
           (a->form != FORM_SHAPE || recipes_look_alike(&a->recipe, &b->recipe, a->entry));
}

bool playlist_awaits(const Playlist *playlist) {
    Order wanted = wanted_order(playlist);
    if (wanted.form == FORM_NONE) return false;
    return !look_alike(&playlist->shown, &wanted) ||
           (wanted.form == FORM_SHAPE &&
            !recipe_serves(&playlist->shown.recipe, &wanted.recipe, &playlist->shape->shape));
}

static Entry *entry_ahead(const Playlist *playlist) {
    const Entries *entries = &playlist->entries;
    Entry *ahead = entries_after(entries, entries->wanted, 1, false);
    return playlist->need == FORM_SHAPE && ahead != entries->wanted ? ahead : NULL;
}

void playlist_drop_unneeded(Playlist *playlist) {
    if (playlist->shown.form != playlist->need) drop_shown(playlist);
}

Fetch *playlist_fetch(Playlist *playlist) {
    bool is_live = playlist->host->is_live;
    Order order = wanted_order(playlist);
    if (!playlist_awaits(playlist)) order.entry = is_live ? entry_ahead(playlist) : NULL;
    if (order.entry && look_alike(&playlist->coming, &order) &&
        recipe_is_current(&playlist->coming.recipe, &order.recipe, order.form == FORM_PICTURE))
        return &playlist->fetch;
    drop_coming(playlist);
    if (!order.entry) return &playlist->fetch;
    playlist->coming = order;
    playlist->fetch.load = order.form == FORM_PICTURE
                               ? load_picture(order.entry->text, order.recipe.picture_size)
                               : recipe_load(&order.recipe, order.entry);
    return &playlist->fetch;
}

static const char *path_of(const Entry *entry) {
    return entry->kind == SOURCE_FILE ? entry->text : "";
}

const char *playlist_fetched_path(const Playlist *playlist) {
    return path_of(playlist->coming.entry);
}

bool playlist_fail(Playlist *playlist, const char *path, bool is_ahead, const GError *problem) {
    Entries *entries = &playlist->entries;
    Order failed = wanted_order(playlist);
    if (is_ahead) failed.entry = entry_ahead(playlist);
    if (!failed.entry || (!is_ahead && !playlist_awaits(playlist)) ||
        !g_str_equal(path, path_of(failed.entry)))
        return false;
    drop_coming(playlist);
    // A new file that is no picture may be a model, and is tried as one.
    bool is_retried = failed.form == FORM_PICTURE && failed.entry->is_new;
    if (problem && !is_retried) g_queue_push_tail(playlist->host->problems, g_error_copy(problem));
    if (failed.form == FORM_PICTURE) {
        failed.entry->is_no_picture = true;
        if (!is_retried) playlist_step(playlist, entries->direction);
    } else if (failed.entry == playlist->shown.entry && playlist->shape) {
        playlist->shown = failed; // it stays as it is, and is not tried again
    } else {
        entries_pass_over(entries, failed.entry, playlist->shown.entry);
    }
    return true;
}

Arrival playlist_collect(Playlist *playlist) {
    const ContentHost *host = playlist->host;
    Order order = playlist->coming;
    Entry *entry = order.entry;
    const Loaded *loaded = &playlist->fetch.loaded;
    Arrival arrival = {.is_other = !look_alike(&playlist->shown, &order),
                       .is_picture = order.form == FORM_PICTURE,
                       .lacks_scene = order.form != playlist->need};
    if (!entry->has_arrived)
        fetch_report(&playlist->fetch, host, entry->text ? entry->text : "a built-in shape");
    entry->has_arrived = true;
    if (arrival.lacks_scene && entry->keeps_scene) {
        g_queue_push_tail(
            host->problems,
            notice_new("%s is not shown, since --scene holds for the whole take", entry->text));
        arrival = (Arrival){0};
    } else {
        drop_shown(playlist);
        playlist->shown = order;
        playlist->edition += arrival.is_other;
        playlist->is_video = loaded->is_video;
        if (arrival.is_other) gpu_video_stop(&playlist->video, host->gpu);
        if (arrival.is_picture) {
            playlist->picture = texture_create(host->gpu, GL_SRGB8_ALPHA8, loaded->picture.size);
            texture_write(host->gpu, &playlist->picture, GL_UNSIGNED_BYTE, loaded->picture.pixels);
        } else {
            playlist->shape = gpu_shape_create(host->gpu, &loaded->shape, playlist->edition);
            entry->is_no_picture |= loaded->shape.form != SHAPE_FLAT;
            if (playlist->is_video) {
                gpu_video_adopt(playlist->shape);
                gpu_video_paint(&playlist->video, playlist->shape);
            }
        }
    }
    drop_coming(playlist);
    if (entry->kind != SOURCE_BUILTIN) entries_settle(&playlist->entries);
    return arrival;
}

GpuShape *playlist_shape(const Playlist *playlist) {
    return playlist->shape;
}

const Texture *playlist_picture(const Playlist *playlist) {
    if (!playlist->picture.id) return NULL;
    return playlist->video.picture.id ? &playlist->video.picture : &playlist->picture;
}

const GpuVideo *playlist_video(const Playlist *playlist) {
    bool is_held = !g_ascii_strcasecmp(playlist->recipe.clip, "none");
    return playlist->is_video && !is_held ? &playlist->video : NULL;
}

void playlist_advance(Playlist *playlist, double seconds, int64_t lag) {
    GpuVideo *video = &playlist->video;
    if (!playlist_video(playlist))
        gpu_video_stop(video, playlist->host->gpu);
    else if (gpu_video_advance(video, playlist->host, playlist->shown.entry->text, seconds, lag) &&
             playlist->shape)
        gpu_video_paint(video, playlist->shape);
}

unsigned playlist_edition(const Playlist *playlist) {
    return playlist->edition;
}

int playlist_length(const Playlist *playlist) {
    if (playlist->need == FORM_NONE) return 0;
    return entries_count(&playlist->entries, playlist->need == FORM_PICTURE);
}

bool playlist_is_waiting(const Playlist *playlist) {
    return playlist->entries.wanted && playlist->entries.wanted != playlist->shown.entry;
}

const char *playlist_shown(const Playlist *playlist) {
    return playlist->shown.entry ? playlist->shown.entry->text : NULL;
}

const char *playlist_loading(const Playlist *playlist, float *progress) {
    if (!playlist_awaits(playlist)) return NULL;
    if (playlist->fetch.load) *progress = load_progress(playlist->fetch.load);
    return playlist->entries.wanted->title;
}

int playlist_describe(const Playlist *playlist, GArray *shapes) {
    return entries_describe(&playlist->entries, shapes);
}

#include "content/entries.h"

#include "base/file_guard.h"

enum { MOST_ENTRIES = 1000 }; // past this, the oldest words make way

static void free_entry(void *data) {
    Entry *entry = data;
    g_free(entry->text);
    g_free(entry->title);
    g_free(entry);
}

// Takes over `entry`, or brings back the retired one that it equals.
static Entry *append(Entries *entries, Entry entry) {
    entry.is_no_picture = entry.kind != SOURCE_FILE;
    Entry *added = g_memdup2(&entry, sizeof entry);
    for (unsigned i = 0; i < entries->retired->len && entries->is_listing; i++) {
        const Entry *old = entries->retired->pdata[i];
        if (old->kind != entry.kind || old->builtin != entry.builtin ||
            g_strcmp0(old->text, entry.text) != 0)
            continue;
        free_entry(added);
        added = g_ptr_array_steal_index(entries->retired, i);
        added->has_failed = added->is_new = false;
        break;
    }
    g_ptr_array_add(entries->all, added);
    return added;
}

static Entry *append_event(Entries *entries, const Event *event) {
    bool is_file = event->kind == EVENT_FILE;
    if (is_file) file_guard_protect(event->text, NULL);
    return append(
        entries, (Entry){
                     .kind = is_file ? SOURCE_FILE : SOURCE_TEXT,
                     .text = g_strdup(event->text),
                     .title = is_file ? g_filename_display_basename(event->text) : g_strdup("text"),
                 });
}

static void play_builtins(Entries *entries) {
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        Entry *entry = append(entries, (Entry){.kind = SOURCE_BUILTIN, .builtin = builtin});
        if (builtin == 0) entries->wanted = entry;
    }
}

Entries entries_create(Events shapes) {
    Entries entries = {.all = g_ptr_array_new_with_free_func(free_entry),
                       .retired = g_ptr_array_new_with_free_func(free_entry),
                       .direction = 1};
    for (int i = 0; i < shapes.count; i++) append_event(&entries, &shapes.each[i]);
    if (shapes.count == 0) play_builtins(&entries);
    entries.wanted = entries_at(&entries, 0);
    return entries;
}

void entries_destroy(Entries *entries) {
    g_ptr_array_unref(entries->all);
    g_ptr_array_unref(entries->retired);
}

static void retire_all(Entries *entries) {
    gsize count = 0;
    g_autofree void **old = g_ptr_array_steal(entries->all, &count);
    for (gsize i = 0; i < count; i++) g_ptr_array_add(entries->retired, old[i]);
}

void entries_relist(Entries *entries, int turn) {
    Entry *wanted = entries->wanted;
    retire_all(entries);
    entries->is_listing = true;
    entries->is_batch = false;
    entries->turn = turn;
    entries->direction = 1;
    play_builtins(entries);
    if (entries_have(entries, wanted)) entries->wanted = wanted;
}

static void add_to_new_list(Entries *entries, const Event *event) {
    if (!entries->is_batch) retire_all(entries);
    entries->is_batch = true;
    Entry *entry = append_event(entries, event);
    if ((int)entries->all->len - 1 <= entries->turn) entries->wanted = entry;
}

void entries_end_batch(Entries *entries, const Entry *shown) {
    entries->is_batch = entries->is_listing = false;
    for (unsigned i = entries->retired->len; i-- > 0;)
        if (entries->retired->pdata[i] != shown) g_ptr_array_remove_index(entries->retired, i);
}

bool entries_have(const Entries *entries, const Entry *entry) {
    return g_ptr_array_find(entries->all, entry, NULL);
}

void entries_add(Entries *entries, const Event *event, bool keeps_scene) {
    if (entries->is_listing) {
        add_to_new_list(entries, event);
        return;
    }
    // A controller may send words for months.
    if (entries->all->len >= MOST_ENTRIES && entries_at(entries, 0) != entries->wanted &&
        entries_at(entries, 0)->kind == SOURCE_TEXT)
        g_ptr_array_add(entries->retired, g_ptr_array_steal_index(entries->all, 0));
    Entry *entry = append_event(entries, event);
    entry->is_new = true;
    entry->keeps_scene = keeps_scene;
    if (!entries->is_batch) entries->wanted = entry;
    entries->is_batch = true;
    entries->direction = 1;
}

Entry *entries_at(const Entries *entries, int64_t turn) {
    int64_t count = entries->all->len;
    return entries->all->pdata[(turn % count + count) % count];
}

static int64_t turn_of(const Entries *entries, const Entry *entry) {
    unsigned turn = 0;
    g_ptr_array_find(entries->all, entry, &turn);
    return turn;
}

static bool counts(const Entry *entry, bool only_pictures) {
    return !entry->has_failed && !(only_pictures && entry->is_no_picture);
}

Entry *entries_after(const Entries *entries, const Entry *from, int direction, bool only_pictures) {
    int64_t start = turn_of(entries, from);
    for (int64_t i = 1; i <= entries->all->len; i++) {
        Entry *entry = entries_at(entries, start + i * direction);
        if (counts(entry, only_pictures)) return entry;
    }
    return NULL;
}

int entries_count(const Entries *entries, bool only_pictures) {
    int count = 0;
    for (unsigned i = 0; i < entries->all->len; i++)
        count += counts(entries_at(entries, i), only_pictures);
    return count;
}

static bool has_builtins(const Entries *entries) {
    for (unsigned i = 0; i < entries->all->len; i++)
        if (entries_at(entries, i)->kind == SOURCE_BUILTIN) return true;
    return false;
}

void entries_pass_over(Entries *entries, Entry *failed, Entry *shown) {
    bool was_new = failed->is_new;
    failed->has_failed = true;
    failed->is_new = false;
    if (failed != entries->wanted) return;
    entries->wanted = entries_after(entries, failed, entries->direction, false);
    unsigned place = 0;
    bool is_retired = g_ptr_array_find(entries->retired, shown, &place);
    // Of a new list that fails as a whole, what was showing takes the place.
    if (!entries->wanted && is_retired && shown->kind != SOURCE_BUILTIN)
        g_ptr_array_add(entries->all,
                        entries->wanted = g_ptr_array_steal_index(entries->retired, place));
    if (was_new && shown && !is_retired && !(entries->wanted && entries->wanted->is_new))
        entries->wanted = shown;
    if (!entries->wanted && !has_builtins(entries)) play_builtins(entries);
}

void entries_settle(Entries *entries) {
    for (unsigned i = entries->all->len; i-- > 0;) {
        entries_at(entries, i)->is_new = false;
        if (entries_at(entries, i)->kind == SOURCE_BUILTIN)
            g_ptr_array_remove_index(entries->all, i);
    }
}

int entries_describe(const Entries *entries, GArray *shapes) {
    int turn = 0, count = 0;
    for (unsigned i = 0; i < entries->all->len; i++) {
        const Entry *entry = entries_at(entries, i);
        if (entry->has_failed || entry->kind == SOURCE_BUILTIN) continue;
        if (entry == entries->wanted) turn = count;
        Event event = {.kind = entry->kind == SOURCE_FILE ? EVENT_FILE : EVENT_TEXT,
                       .text = entry->text};
        g_array_append_val(shapes, event);
        count++;
    }
    return turn;
}

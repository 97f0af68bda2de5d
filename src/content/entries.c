#include "content/entries.h"

#include "base/file_guard.h"

static void free_entry(void *data) {
    Entry *entry = data;
    g_free(entry->text);
    g_free(entry->title);
    g_free(entry);
}

static Entry *append(Entries *entries, Entry entry) {
    entry.is_no_picture = entry.kind != SOURCE_FILE;
    Entry *added = g_memdup2(&entry, sizeof entry);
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
    Entries entries = {.all = g_ptr_array_new_with_free_func(free_entry), .direction = 1};
    for (int i = 0; i < shapes.count; i++) append_event(&entries, &shapes.each[i]);
    if (shapes.count == 0) play_builtins(&entries);
    entries.wanted = entries_at(&entries, 0);
    return entries;
}

void entries_destroy(Entries *entries) {
    g_ptr_array_unref(entries->all);
}

void entries_add(Entries *entries, const Event *event, bool keeps_scene) {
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
    if (was_new && shown && !(entries->wanted && entries->wanted->is_new)) entries->wanted = shown;
    if (!entries->wanted && !has_builtins(entries)) play_builtins(entries);
}

void entries_settle(Entries *entries) {
    for (unsigned i = entries->all->len; i-- > 0;) {
        entries_at(entries, i)->is_new = false;
        if (entries_at(entries, i)->kind == SOURCE_BUILTIN)
            g_ptr_array_remove_index(entries->all, i);
    }
}

void entries_describe(const Entries *entries, GArray *shapes) {
    int64_t start = turn_of(entries, entries->wanted);
    for (unsigned i = 0; i < entries->all->len; i++) {
        const Entry *entry = entries_at(entries, start + i);
        if (entry->has_failed || entry->kind == SOURCE_BUILTIN) continue;
        Event event = {.kind = entry->kind == SOURCE_FILE ? EVENT_FILE : EVENT_TEXT,
                       .text = entry->text};
        g_array_append_val(shapes, event);
    }
}

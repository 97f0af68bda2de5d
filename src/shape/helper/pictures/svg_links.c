#include "shape/helper/pictures/svg_links.h"

#include "shape/helper/notes.h"

static void note_link(const char *path, const char *link) {
    g_autofree char *local = g_filename_from_uri(link, NULL, NULL);
    g_autofree char *unescaped = g_uri_unescape_string(link, NULL);
    const char *name = local ? local : unescaped ? unescaped : link;
    if (local || !strstr(link, "://")) {
        g_autofree char *beside = file_path_beside(path, name);
        note_file(beside);
    }
    g_autofree char *bare = g_path_get_basename(name);
    note_warning("the linked picture %s is not drawn (embed it in the SVG)", bare);
}

void svg_note_links(const char *path, Bytes file) {
    enum { SEARCHED = 4096 };
    if (!bytes_contain(bytes_part(file, 0, SEARCHED), "<svg")) return;
    g_autoptr(GRegex) pattern = g_regex_new(
        "<(?:\\w+:)?(?:image|feImage)\\b[^<>]*?href\\s*=\\s*([\"'])\\s*+(?!data:|#)([^<]+?)\\1",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(pattern, (const char *)file.data, (gssize)file.size, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *escaped = g_match_info_fetch(match, 2);
        g_autoptr(GString) link = g_string_new(escaped);
        g_string_replace(link, "&amp;", "&", 0);
        note_link(path, link->str);
    }
}

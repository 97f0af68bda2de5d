#include "gpu/source.h"

#include "base/embedded.h"

// Drivers disagree on whether they report the file number of #line, so the line number carries it.
enum { LINES_A_FILE = 100000 };

#define USER_PREFIX "users_own_"

typedef struct {
    const SourceParts *parts;
    GPtrArray *names;
    GString *headers, *blocks, *code;
} Assembly;

static void append_text(Assembly *assembly, GString *out, const char *name, const char *text,
                        bool is_ours);

static void append_file(Assembly *assembly, const char *name) {
    if (g_ptr_array_find_with_equal_func(assembly->names, name, g_str_equal, NULL)) return;
    g_autofree char *path = g_strconcat("shaders/", name, NULL);
    const char *text = embedded_file(path, NULL);
    GString *out = g_str_has_suffix(name, ".h") ? assembly->headers : assembly->code;
    append_text(assembly, out, name, text ? text : "#error no such file", true);
}

// The globals of a user's unit meet ours at link time, so all but `field` get a prefix. Names that
// could be swizzles stay; we have none.
static void append_renames(GString *out, const char *text) {
    g_autoptr(GRegex) global = g_regex_new(
        "^(?:const\\s+)?(?!return|else)\\w+[ \\t]+(?!field\\b|[xyzwrgbastpq]{1,4}\\b)(\\w+)\\s*[(=;{\\[]",
        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(global, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_string_append_printf(out, "#define %s " USER_PREFIX "%s\n", name, name);
    }
}

static void append_include(Assembly *assembly, const char *argument) {
    const SourceParts *parts = assembly->parts;
    if (g_str_equal(argument, "BODY")) {
        append_file(assembly, parts->body);
    } else if (g_str_equal(argument, "MODEL")) {
        append_file(assembly, parts->model);
    } else if (g_str_equal(argument, "USER")) {
        append_renames(assembly->code, parts->user_text);
        append_text(assembly, assembly->code, parts->user_name, parts->user_text, false);
    } else if (*argument == '"') { // <...> is for C alone
        g_autofree char *name = g_strndup(argument + 1, strcspn(argument + 1, "\""));
        append_file(assembly, name);
    }
}

// `arguments` begins "Type, instance,".
static void append_block(Assembly *assembly, const char *arguments) {
    g_auto(GStrv) words = g_strsplit(arguments, ",", 3);
    g_string_append_printf(assembly->blocks, "%s %s; ", words[0], words[1]);
}

static void append_text(Assembly *assembly, GString *out, const char *name, const char *text,
                        bool is_ours) {
    unsigned first_line = assembly->names->len * LINES_A_FILE + 1;
    g_ptr_array_add(assembly->names, g_strdup(name));
    g_string_append_printf(out, "#line %u\n", first_line);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (unsigned i = 0, joined = 0; lines[i]; i++) {
        if (is_ours && g_str_has_prefix(lines[i], "#include ")) {
            append_include(assembly, lines[i] + strlen("#include "));
            if (g_str_has_suffix(lines[i], "USER"))
                return; // an unclosed bracket is the user's line
            g_string_append_printf(out, "#line %u\n", first_line + i + 1);
            continue;
        }
        if (is_ours && g_str_has_prefix(lines[i], "BLOCK("))
            append_block(assembly, lines[i] + strlen("BLOCK("));
        // GLSL 3.30 cannot continue a line, so it is joined here.
        if (g_str_has_suffix(lines[i], "\\")) {
            g_string_append_len(out, lines[i], (gssize)strlen(lines[i]) - 1);
            joined++;
            continue;
        }
        g_string_append(out, g_str_equal(lines[i], "#pragma once") ? "" : lines[i]);
        for (joined++; joined > 0; joined--) g_string_append_c(out, '\n');
    }
}

ShaderSource source_assemble(const char *entry, int glsl_version, const SourceParts *parts) {
    ShaderSource source = {g_string_new(NULL), g_ptr_array_new_with_free_func(g_free)};
    g_string_printf(source.text, "#version %d core\n#define GLSL\n", glsl_version);
    g_auto(GStrv) defines = g_strsplit(parts->defines ? parts->defines : "", " ", -1);
    for (char **define = defines; *define; define++)
        if (**define)
            g_string_append_printf(source.text, "#define %s\n", g_strdelimit(*define, "=", ' '));

    g_autoptr(GString) blocks = g_string_new(NULL);
    g_autoptr(GString) code = g_string_new(NULL);
    append_file(&(Assembly){parts, source.names, source.text, blocks, code}, entry);
    if (blocks->len)
        g_string_append_printf(source.text, "layout(std140) uniform Blocks { %s};\n", blocks->str);
    g_string_append(source.text, code->str);
    return source;
}

void source_destroy(ShaderSource *source) {
    g_string_free(source->text, true);
    g_ptr_array_unref(source->names);
}

char *source_explain(const ShaderSource *source, const char *log) {
    // Mesa writes "0:12(3): error: ...", NVIDIA "0(12) : error C0000: ...", others "ERROR: 0:12:
    // ...".
    g_autoptr(GRegex) located = g_regex_new(
        "^(?=.*error)(?:ERROR: )?\\d+[:(](\\d+)(?:\\(\\d+)?\\)? ?: (?:error(?: C\\d+)?: )?(.*)$",
        G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) plain = g_string_new(log);
    g_string_replace(plain, USER_PREFIX, "", 0);
    if (!g_regex_match(located, plain->str, 0, &match)) // NVIDIA gives no line for an early end
        return g_strdup_printf("%s: %s", (const char *)source->names->pdata[source->names->len - 1],
                               g_strstrip(g_strdelimit(plain->str, "\n", ' ')));
    g_autofree char *number = g_match_info_fetch(match, 1);
    g_autofree char *message = g_match_info_fetch(match, 2);
    guint64 line = g_ascii_strtoull(number, NULL, 10);
    guint64 file = MIN(line / LINES_A_FILE, source->names->len - 1);
    return g_strdup_printf("%s:%u: %s", (const char *)source->names->pdata[file],
                           (unsigned)(line % LINES_A_FILE), message);
}

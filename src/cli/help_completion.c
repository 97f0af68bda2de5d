#include "cli/help.h"

#include "cli/help_entries.h"

static void write_bash(GString *script, const HelpEntry *entries, guint count) {
    g_autoptr(GString) names = g_string_new(NULL);
    g_string_append(script, "_curlfield() {\n"
                            "    local current=$2 previous=$3 words=\n"
                            "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                            "    case $previous in\n");
    for (const HelpEntry *entry = entries; entry < entries + count; entry++) {
        g_string_append_printf(names, " --%s", entry->name);
        if (!entry->value) continue;
        char short_form[] = {entry->letter ? '-' : '\0', entry->letter, '|', '\0'};
        g_string_append_printf(script, "    %s--%s) words='%s'%s ;;\n", short_form, entry->name,
                               entry->words ? entry->words : "",
                               entry->takes_file ? "" : "; compopt +o default 2>/dev/null");
    }
    g_string_append_printf(script,
                           "    esac\n"
                           "    [[ $current == -* ]] && words='%s'\n"
                           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                           "}\n"
                           "complete -o default -F _curlfield curlfield\n",
                           names->str + 1);
}

static void write_zsh_option(GString *script, const char *form, const HelpEntry *entry) {
    g_autoptr(GString) summary = g_string_new(entry->summary);
    g_string_replace(summary, "]", "\\]", 0);
    g_autoptr(GString) rule = g_string_new(NULL);
    g_string_printf(rule, "*%s[%s]", form, summary->str);
    if (entry->value) g_string_append_printf(rule, ":%s:", entry->name);
    if (entry->words && entry->takes_file)
        g_string_append_printf(rule, "{compadd %s; _files}", entry->words);
    else if (entry->words)
        g_string_append_printf(rule, "(%s)", entry->words);
    else if (entry->takes_file)
        g_string_append(rule, "_files");
    g_autofree char *quoted = g_shell_quote(rule->str);
    g_string_append_printf(script, "    %s \\\n", quoted);
}

static void write_zsh(GString *script, const HelpEntry *entries, guint count) {
    g_string_append(script, "#compdef curlfield\n_arguments -S \\\n");
    for (const HelpEntry *entry = entries; entry < entries + count; entry++) {
        g_autofree char *form = g_strconcat("--", entry->name, entry->value ? "=" : "", NULL);
        write_zsh_option(script, form, entry);
        if (entry->letter) write_zsh_option(script, (char[]){'-', entry->letter, '\0'}, entry);
    }
    g_string_append(script, "    '*:file:_files'\n");
}

static void write_fish(GString *script, const HelpEntry *entries, guint count) {
    for (const HelpEntry *entry = entries; entry < entries + count; entry++) {
        g_string_append_printf(script, "complete -c curlfield -l %s", entry->name);
        if (entry->letter) g_string_append_printf(script, " -s %c", entry->letter);
        if (entry->value) g_string_append(script, entry->takes_file ? " -r" : " -x");
        if (entry->words) g_string_append_printf(script, " -a '%s'", entry->words);
        g_autofree char *summary = g_shell_quote(entry->summary);
        g_string_append_printf(script, " -d %s\n", summary);
    }
}

char *help_completion(const char *shell, GError **error) {
    static const struct {
        const char *name;
        void (*write)(GString *script, const HelpEntry *entries, guint count);
    } shells[] = {{"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};
    for (size_t i = 0; i < G_N_ELEMENTS(shells); i++) {
        if (g_ascii_strcasecmp(shell, shells[i].name) != 0) continue;
        g_autoptr(GArray) entries = help_entries();
        GString *script = g_string_new(NULL);
        shells[i].write(script, &g_array_index(entries, HelpEntry, 0), entries->len);
        return g_string_free(script, false);
    }
    g_set_error(error, CURLFIELD_ERROR, ERROR_USAGE,
                "--completion: '%s' is not one of bash, zsh, fish", shell);
    return NULL;
}

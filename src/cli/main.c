#include "base/os.h"
#include "cli/destinations.h"
#include "cli/help.h"
#include "cli/start.h"
#include "offline/benchmark.h"
#include "offline/diagnosis.h"
#include "offline/output.h"
#include "settings/preset.h"
#include "window/screensaver.h"
#include "window/window.h"

#include <errno.h>
#include <stdio.h>

// Takes over `text`, which is NULL after a failure.
static bool print(char *text, GError **error) {
    if (!text) return false;
    bool is_printed = fputs(text, stdout) >= 0 && fflush(stdout) == 0;
    int cause = errno;
    g_free(text);
    return is_printed || cause == EPIPE ||
           error_fail(error, "cannot write to standard output: %s", g_strerror(cause));
}

static bool save_preset(const Options *options, const char *path, GError **error) {
    g_auto(Start) start = {0};
    if (!start_resolve(&start, options, NULL, error)) return false;
    SettingsPatch all = patch_of_all(&start.opening.settings.values, 0);
    return preset_save(&all, path, false, error) &&
           (g_str_equal(path, options->save_preset) || print(g_strconcat(path, "\n", NULL), error));
}

// A take may change the scene. Errors are left for the run to find.
static void warn_of_idle_flags(const Options *options) {
    g_auto(Start) start = {0};
    if (options->replay || options->screensaver || !start_resolve(&start, options, NULL, NULL))
        return;
    const Settings *settings = &start.opening.settings.values;
    g_autofree char *scene = settings_format(settings, SETTING_scene);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!options->flags.has[id] || setting_matters(id, settings->scene)) continue;
        g_autofree char *notice =
            g_strdup_printf("--%s does nothing in the %s scene", setting_table[id].name, scene);
        help_complain(notice);
    }
}

// A bare name joins the user's own presets.
static char *preset_path(const char *name, GError **error) {
    return strpbrk(name, "./" G_DIR_SEPARATOR_S) ? g_strdup(name)
                                                 : preset_path_of_name(name, error);
}

static bool play(const Options *options, GError **error) {
    g_autofree char *preset =
        options->save_preset ? preset_path(options->save_preset, error) : NULL;
    if ((options->save_preset && !preset) || !destinations_check(options, preset, error) ||
        (preset && !save_preset(options, preset, error)))
        return false;
    warn_of_idle_flags(options);
    if (options->screensaver) return run_screensaver(options, error);
    if (options->benchmark) return run_benchmark(options, error);
    if (options->output) return run_output(options, error);
    return (preset && !options->record) || run_window(options, error);
}

static bool run(const Options *options, GError **error) {
    if (options->help) return print(help_text(), error);
    if (options->version) return print(g_strdup("curlfield " CURLFIELD_VERSION "\n"), error);
    if (options->diagnose) return print(diagnosis_text(), error);
    if (options->list_settings) return print(help_settings_json(), error);
    if (options->man_page) return print(help_man_page(), error);
    if (options->completion) return print(help_completion(options->completion, error), error);
    return play(options, error);
}

int main(int argc, char **argv) {
    os_start();
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    if (options_parse(&options, argv + (argc > 0), &error) && run(&options, &error)) return 0;
    help_complain(error->message);
    return g_error_matches(error, CURLFIELD_ERROR, ERROR_USAGE) ? ERROR_USAGE : ERROR_FAILED;
}

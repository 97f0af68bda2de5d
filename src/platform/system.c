#include "platform/system.h"

#include <SDL.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

// A desktop's launcher sends errors to its log or nowhere. A terminal, a pipe or a file has a
// reader, for whom a dialog would be in the way.
static bool errors_have_a_reader(void) {
    struct stat errors;
    if (isatty(STDERR_FILENO)) return true;
    if (g_getenv("GIO_LAUNCHED_DESKTOP_FILE") || fstat(STDERR_FILENO, &errors) != 0) return false;
    g_autofree char *path = g_file_read_link("/proc/self/fd/2", NULL);
    if (S_ISREG(errors.st_mode)) return !(path && strstr(path, "session")); // ~/.xsession-errors
    return S_ISFIFO(errors.st_mode);
}

void system_alert(const char *message) {
    bool has_display = g_getenv("DISPLAY") || g_getenv("WAYLAND_DISPLAY");
    if (has_display && !errors_have_a_reader())
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "curlfield", message, NULL);
}

static bool gnome_is_still(void) {
    GSettingsSchemaSource *source = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, "org.gnome.desktop.interface", true)
               : NULL;
    if (!schema) return false;
    g_autoptr(GSettings) desktop = g_settings_new_full(schema, NULL, NULL);
    return !g_settings_get_boolean(desktop, "enable-animations");
}

static bool kde_is_still(void) {
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "kdeglobals", NULL);
    g_autoptr(GKeyFile) desktop = g_key_file_new();
    g_key_file_load_from_file(desktop, path, G_KEY_FILE_NONE, NULL);
    g_autofree char *factor = g_key_file_get_value(desktop, "KDE", "AnimationDurationFactor", NULL);
    return g_strcmp0(factor, "0") == 0;
}

bool system_prefers_reduced_motion(void) {
    return kde_is_still() || gnome_is_still();
}

char *system_program_path(void) {
    return g_file_read_link("/proc/self/exe", NULL);
}

int system_process_id(void) {
    return getpid();
}

bool system_process_lives(int id) {
    return id > 0 && id != getpid() && kill(id, 0) == 0;
}

static void end_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

GSubprocess *system_start(const char *const *arguments, GError **error) {
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
    return g_subprocess_launcher_spawnv(launcher, arguments, error);
}

void system_interrupt(GSubprocess *process) {
    g_subprocess_send_signal(process, SIGTERM);
}

char **system_file_dialog(const char *title, bool takes_several) {
    return g_strdupv((char *[]){"zenity", "--file-selection", "--separator=\n", "--title",
                                (char *)title, takes_several ? "--multiple" : NULL, NULL});
}

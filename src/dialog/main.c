// curlfield-dialog: shows dialogs for curlfield, which goes on drawing, or exits, meanwhile.
//
//     curlfield-dialog message TEXT
//     curlfield-dialog file|files TITLE
#include "base/os.h"
#include "dialog/choose.h"

#include <SDL_messagebox.h>

static bool show(const char *kind, const char *text, GError **error) {
    if (g_str_equal(kind, "message"))
        return SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "curlfield", text, NULL) == 0 ||
               error_fail(error, "%s", SDL_GetError());
    if (g_str_equal(kind, "file") || g_str_equal(kind, "files"))
        return choose_files(text, g_str_equal(kind, "files"), error);
    return error_usage(error,
                       "curlfield-dialog shows dialogs for curlfield, and is not run by hand");
}

int main(int argc, char **argv) {
    os_start();
    g_autoptr(GError) error = NULL;
    if (show(argc == 3 ? argv[1] : "", argv[argc - 1], &error)) return 0;
    g_printerr("%s\n", error->message);
    return error->code;
}

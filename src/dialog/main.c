// curlfield-dialog: shows a message for curlfield, which can then exit without waiting for a click.
#include "base/error.h"

#include <SDL_messagebox.h>

int main(int argc, char **argv) {
    if (argc != 3 || !g_str_equal(argv[1], "message")) {
        g_printerr("curlfield-dialog shows dialogs for curlfield, and is not run by hand\n");
        return ERROR_USAGE;
    }
    return SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "curlfield", argv[2], NULL) != 0;
}

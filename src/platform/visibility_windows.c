// Windows tells SDL when a window is minimised.
#include "platform/visibility.h"

#include <glib.h>

Visibility *visibility_create(SDL_Window *window G_GNUC_UNUSED) {
    return NULL;
}

void visibility_destroy(Visibility *visibility G_GNUC_UNUSED) {
}

void visibility_before_swap(Visibility *visibility G_GNUC_UNUSED) {
}

bool visibility_is_unseen(const Visibility *visibility G_GNUC_UNUSED) {
    return false;
}

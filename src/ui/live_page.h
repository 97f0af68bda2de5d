// The page for performing and exhibiting: projector, crossfader, controllers and the show.
#pragma once

#include "ui/gallery.h"

void live_page_show(Gallery *gallery, const UiView *view);

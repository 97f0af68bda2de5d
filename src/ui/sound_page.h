// Where sound comes from, and a meter of what is heard.
#pragma once

#include "ui/view.h"

// One row of buttons: a song, the computer's sound, the microphone.
void sound_sources_show(const UiView *view);

// Those, the song's place, the meter and the tapped tempo.
void sound_page_show(const UiView *view);

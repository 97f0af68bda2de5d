// Where sound comes from, and a meter of what is heard.
#pragma once

#include "ui/view.h"

// Zero is the initial state.
typedef struct {
    bool is_seeking; // the song moves once its slider is let go
    double position;
} SoundPage;

// One row of buttons: a song, the computer's sound, the microphone.
void sound_sources_show(const UiView *view);

// Those, the song's place, the meter and the tapped tempo.
void sound_page_show(SoundPage *page, const UiView *view);

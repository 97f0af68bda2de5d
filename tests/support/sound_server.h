// A PulseAudio server of the test's own, whose one output is a null sink. This process and its
// children play into it, and hear it both as the computer's sound and as the microphone.
#pragma once

#include <stdbool.h>

typedef struct SoundServer SoundServer;

// NULL where there is no PulseAudio.
SoundServer *sound_server_start(void);
void sound_server_stop(SoundServer *server);

void sound_server_plug(SoundServer *server, bool is_plugged);

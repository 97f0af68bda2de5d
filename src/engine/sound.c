#include "engine/sound.h"

void sound_clear(Sound *sound) {
    g_clear_pointer(&sound->song, song_unref);
}

bool sound_play(Sound *sound, const Event *event, GError **error) {
    Song *song = event->song;
    if (!song && sound->song && g_str_equal(event->text, song_path(sound->song)))
        song = sound->song;
    if (song)
        song_ref(song);
    else if (*event->text && !(song = song_load(event->text, (SongOptions){0}, error)))
        return false;
    song_unref(sound->song);
    sound->song = song;
    sound->time = event->x;
    sound->has_begun = false;
    return true;
}

void sound_advance(Sound *sound, double seconds, double time, double loop_seconds) {
    // A song that is there at the first step has played since time 0, as it will in a replay.
    sound->time += sound->has_begun || time <= seconds ? seconds : 0;
    sound->has_begun = true;
    float bar = sound->heard.value[SIGNAL_BAR];
    bool is_given = memcmp(&sound->given, &(PackedSignals){0}, sizeof sound->given) != 0;
    sound->heard = sound->song && !is_given ? song_signals(sound->song, sound->time)
                                            : signals_unpack(sound->given);
    sound->heard.value[SIGNAL_WAVE] = signal_wave(time, loop_seconds);
    // It also falls when the music stops, but then no pulse comes with it.
    sound->has_new_bar =
        sound->heard.value[SIGNAL_BAR] < bar - .6F && sound->heard.value[SIGNAL_PULSE] > 0;
    sound->bars += sound->has_new_bar;
}

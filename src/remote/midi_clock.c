#include "remote/midi_clock.h"

enum { SONG_POSITION = 0xf2, TICK = 0xf8, START = 0xfa };

static const double SILENCE = .5; // seconds

// Counted back from the latest.
static double time_of_tick(const MidiClock *clock, int64_t back) {
    return clock->times[(clock->ticks - 1 - back) % TICKS_KEPT];
}

void midi_clock_hear(MidiClock *clock, const MidiMessage *message) {
    if (message->status == START) clock->position = 0;
    if (message->status == SONG_POSITION) // in sixteenth notes
        clock->position = (int64_t)(message->data[1] << 7 | message->data[0]) * (TICKS_A_BEAT / 4);
    if (message->status != TICK) return;
    if (clock->ticks && message->time > time_of_tick(clock, 0) + SILENCE) clock->ticks = 0;
    clock->times[clock->ticks++ % TICKS_KEPT] = message->time;
    clock->position++;
}

bool midi_clock_tempo(const MidiClock *clock, double now, TapTempo *tempo) {
    if (clock->ticks < TICKS_A_BEAT || now > time_of_tick(clock, 0) + SILENCE) return false;
    // A straight line through the ticks, which arrive unevenly.
    int64_t count = MIN(clock->ticks, TICKS_KEPT);
    double middle = (double)(count - 1) / 2, mean = 0, slope = 0, spread = 0;
    for (int64_t back = 0; back < count; back++) {
        double place = middle - (double)back, time = time_of_tick(clock, back) - now;
        mean += time / (double)count;
        slope += place * time;
        spread += place * place;
    }
    double tick = slope / spread, latest = now + mean + middle * tick;
    *tempo = (TapTempo){.origin = latest - (double)(clock->position - 1) * tick,
                        .period = tick * TICKS_A_BEAT};
    return tick > 0;
}

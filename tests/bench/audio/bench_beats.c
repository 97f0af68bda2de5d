// usage: bench_beats FOLDER...
// Scores beats, bars and hits on labelled clips, such as those of make_corpus.py.
#include "audio/score.h"

#include <time.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        for (int live = 0; live < 2; live++) {
            clock_t started = clock();
            Scores mean = score_folder(argv[i], live);
            g_print("%s, %s: beats %.3f, bars %.3f, hits %.3f, in %.2f s of CPU beside ffmpeg's\n",
                    argv[i], live ? "live" : "whole", mean.beats, mean.bars, mean.hits,
                    (double)(clock() - started) / CLOCKS_PER_SEC);
        }
    return argc > 1 ? 0 : 2;
}

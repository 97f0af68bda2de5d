// taylor_green RE: prints "time energy" for the Taylor-Green vortex, from time 0 to 20.
#include "air/wind_tunnel.h"
#include "support/test.h"

#include <stdio.h>

int main(int argc, char **argv) {
    char *end = NULL;
    double reynolds = argc == 2 ? g_ascii_strtod(argv[1], &end) : 0;
    if (!end || *end || !(reynolds >= 1 && reynolds <= 1e9)) {
        g_printerr("usage: taylor_green RE, with a Reynolds number from 1 to 1e9\n");
        return ERROR_USAGE;
    }
    void *gpu = NULL;
    gpu_setup(&gpu);
    enum { END = 20 };
    double energies[END + 1];
    // A thick fluid has no fine eddies, and on a fine grid would need many short steps.
    int side = reynolds < 10 ? 16 : reynolds < 200 ? 32 : 48;
    taylor_green(gpu, reynolds, side, END, energies);
    for (int time = 0; time <= END; time++) printf("%d %.6g\n", time, energies[time]);
    return gpu_teardown(&gpu);
}

// The weights of the multigrid cycle. Smoothing is folded into them, so that a level costs one pass
// on the way down and one on the way up. They are fitted by tests/bench/fluid/fit_stencils.py.
//
// Each stencil has the symmetry of a square, so a table holds one eighth of it.

// clang-format off
// A level leaves at most 0.58% of any wave.
const float RESTRICT[15] = float[](
     0.342659697,
     0.209884507,  0.121366772,
     0.057089943,  0.026874229,  0.003568752,
    -0.018392983, -0.009770846,  0.004393157,  0.011499185,
    -0.015673226, -0.005905163,  0.004949818,  0.006195840,  0.002065696);
const float PROLONG[15] = float[](
     0.176082330,
     0.142253542,  0.105729688,
     0.087644765,  0.055918929,  0.019953284,
     0.036405481,  0.018747320,  0.001680355, -0.003271709,
     0.007632275,  0.002913557, -0.000987084, -0.001295546, -0.000320778);
const float LOCAL[15] = float[](
     0.369842334,
     0.129579946,  0.070536817,
     0.042437179,  0.027246336,  0.011178248,
     0.011175666,  0.007465644,  0.002884026,  0.000586443,
     0.001823780,  0.001139839,  0.000321594,  0.000027285,  0.000012887);
// clang-format on

// These are macros so that every weight is a constant by the time the driver sees it.
#define EIGHTH(table, far, near) (far > 4 ? 0. : table[far > 4 ? 0 : far * (far + 1) / 2 + near])
#define WEIGHT(table, x, y) EIGHTH(table, max(x, y), min(x, y))

// A stencil's weights for the block whose first cell is at `x`, `y`. `ring` turns a place into a
// distance from the stencil's centre.
#define WEIGHTS(table, ring, x, y)                                                                 \
    vec4(WEIGHT(table, ring(x), ring(y)), WEIGHT(table, ring(x + 1), ring(y)),                     \
         WEIGHT(table, ring(x), ring(y + 1)), WEIGHT(table, ring(x + 1), ring(y + 1)))

// The centre of a coarse cell lies between fine cells 0 and 1.
#define FROM_COARSE(cell) max(cell - 1, -(cell))

// The sum of term(x, y) over five by five places.
#define ROW(term, y) (term(-2, y) + term(-1, y) + term(0, y) + term(1, y) + term(2, y))
#define AROUND(term) (ROW(term, -2) + ROW(term, -1) + ROW(term, 0) + ROW(term, 1) + ROW(term, 2))

#include "lib/hash.glsl"

float sine(float radians) {
#ifdef SOFTWARE
    // Within 1e-5, at a fraction of the cost of llvmpipe's own.
    float turns = radians * (1. / TAU), x = turns - roundEven(turns), squared = x * x;
    return x * (.25 - squared) *
           (25.132286 + squared * (-64.799154 + squared * (66.319292 - squared * 32.879438)));
#else
    return sin(radians);
#endif
}

// A user's GLSL, as a compilation unit of its own so that its macros reach nothing of ours.
#include USER

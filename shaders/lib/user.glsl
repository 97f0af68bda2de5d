// A user's GLSL, as a compilation unit of its own so that its macros reach nothing of ours.
// Functions do meet at link time, and these are the names that both sides may well choose.
#define hash users_hash
#define random3 users_random3
#include USER

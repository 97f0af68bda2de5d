// A body that is nothing but text from outside the program.
#include USER

// Turns the bytes of an OSC packet into requests.
#pragma once

#include "remote/request.h"

#define OSC_ROOT "/curlfield/"

// Gets each message's request, which it takes over, or else what is wrong with the message.
typedef struct {
    void (*receive)(void *context, Request *request, const GError *fault);
    void *context;
} RequestSink;

// The messages of a bundle act at once, whatever its time.
void osc_packet_read(char *packet, size_t size, RequestSink sink);

// A TensorFlow Lite model, as far as the two hand models use the format. A model that has been
// read is sound: every operator's tensors exist, come in order and have the shapes that it needs.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { MOST_TENSORS = 1024, MOST_AXES = 4, MOST_OPERANDS = 3, MOST_MODEL_OUTPUTS = 4 };

// The values are the format's.
typedef enum {
    OPERATOR_ADD = 0,
    OPERATOR_CONCATENATE = 2,
    OPERATOR_CONVOLVE = 3,
    OPERATOR_CONVOLVE_DEPTHWISE = 4,
    OPERATOR_DEQUANTIZE = 6, // done while reading
    OPERATOR_FULLY_CONNECT = 9,
    OPERATOR_LOGISTIC = 14,
    OPERATOR_MAX_POOL = 17,
    OPERATOR_RESHAPE = 22,
    OPERATOR_RESIZE = 23,
    OPERATOR_PAD = 34,
    OPERATOR_MEAN = 40,
    OPERATOR_PRELU = 54,
} OperatorKind;

// The axes of a picture, and of a convolution's weights (where BATCH counts output channels).
typedef enum { BATCH, ROWS, COLUMNS, CHANNELS } Axis;

typedef struct {
    size_t rank, shape[MOST_AXES];
    size_t count;  // of values
    float *values; // of a constant, with spare ones for vector loads; else NULL
} Tensor;

// A window that slides over a picture, which is padded to give size / stride places if `pads`.
typedef struct {
    uint32_t rows, columns, stride;
    bool pads;
} Window;

typedef struct {
    OperatorKind kind;
    uint32_t input_count, inputs[MOST_OPERANDS], output; // indices of tensors
    float least, most;                                   // the result is clamped to these
    Window window;                                       // of convolutions and pooling
    size_t padding_before[MOST_AXES];
} Operator;

typedef struct {
    Tensor *tensors;
    Operator *operators;
    uint32_t tensor_count, operator_count;
    uint32_t input, output_count, outputs[MOST_MODEL_OUTPUTS]; // indices of tensors
} Model;

// The model does not refer to `bytes` afterwards.
Model *model_read(const uint8_t *bytes, size_t size, GError **error);
void model_destroy(Model *model);

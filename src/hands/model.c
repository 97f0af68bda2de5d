#include "hands/model.h"

#include "hands/flatbuffer.h"
#include "hands/model_check.h"

#include <math.h>

// The hand models have about 400 tensors and 16 million values.
enum { MOST_VALUES = 1 << 26, SPARE_VALUES = 16 };

// Field numbers and values of the TensorFlow Lite schema.
enum { MODEL_CODES = 1, MODEL_GRAPHS = 2, MODEL_BUFFERS = 4, CODE_KIND = 0, BUFFER_BYTES = 0 };
enum { GRAPH_TENSORS, GRAPH_INPUTS, GRAPH_OUTPUTS, GRAPH_OPERATORS };
enum { TENSOR_SHAPE, TENSOR_TYPE, TENSOR_BUFFER };
enum { OPERATOR_CODE, OPERATOR_INPUTS, OPERATOR_OUTPUTS, OPERATOR_OPTIONS = 4 };
enum { WINDOW_PADDING, WINDOW_STRIDE_X, WINDOW_STRIDE_Y, POOL_COLUMNS, POOL_ROWS, POOL_CLAMP };
enum { CONVOLUTION_CLAMP = 3, DEPTHWISE_CLAMP = 4, PLAIN_CLAMP = 0 };
enum { RESIZE_HALF_PIXEL = 3, CONCATENATION_AXIS = 0 };
enum { TYPE_FLOAT, TYPE_HALF, TYPE_INTEGER };
enum { PADDING_SAME = 0, CLAMP_NONE = 0, CLAMP_RELU = 1, CLAMP_RELU6 = 3 };

static float float_from_half(uint32_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    uint32_t digits = (bits & 1023) | (exponent ? 1024 : 0);
    float size = (float)digits * (float)(1U << MAX(exponent, 1)) * 0x1p-25f;
    return bits >> 15 ? -size : size;
}

static float decode_value(uint32_t bits, int type) {
    union {
        uint32_t bits;
        int32_t integer;
        float real;
    } value = {bits};
    if (type == TYPE_HALF) return float_from_half(bits);
    return type == TYPE_INTEGER ? (float)value.integer : value.real;
}

// `room` is the number of values that the model may still have.
static bool read_tensor(FlatTable table, FlatVector buffers, size_t *room, Tensor *tensor) {
    FlatVector shape = flat_vector(table, TENSOR_SHAPE, 4);
    if (shape.count > MOST_AXES) return false;
    tensor->rank = shape.count;
    tensor->count = 1;
    for (size_t axis = 0; axis < tensor->rank; axis++) {
        tensor->shape[axis] = flat_item(shape, axis);
        if (tensor->shape[axis] == 0 || tensor->shape[axis] > *room / tensor->count) return false;
        tensor->count *= tensor->shape[axis];
    }
    *room -= MIN(tensor->count, *room);

    int type = flat_integer(table, TENSOR_TYPE, 1, TYPE_FLOAT);
    FlatTable buffer = flat_item_table(buffers, (size_t)flat_integer(table, TENSOR_BUFFER, 4, 0));
    FlatVector items = flat_vector(buffer, BUFFER_BYTES, 1);
    if (items.count == 0) return type == TYPE_FLOAT;
    items.item_size = type == TYPE_HALF ? 2 : 4;
    items.count /= items.item_size;
    if (type < TYPE_FLOAT || type > TYPE_INTEGER || items.count != tensor->count) return false;
    tensor->values = g_new0(float, tensor->count + SPARE_VALUES);
    for (size_t i = 0; i < tensor->count; i++)
        tensor->values[i] = decode_value(flat_item(items, i), type);
    return true;
}

static bool read_indices(const Model *model, FlatVector vector, size_t most, uint32_t *indices) {
    if (vector.count == 0 || vector.count > most) return false;
    for (size_t i = 0; i < vector.count; i++) {
        indices[i] = flat_item(vector, i);
        if (indices[i] >= model->tensor_count) return false;
    }
    return true;
}

static bool read_clamp(FlatTable options, int field, Operator *op) {
    int clamp = flat_integer(options, field, 1, CLAMP_NONE);
    if (clamp != CLAMP_NONE) op->least = 0;
    if (clamp == CLAMP_RELU6) op->most = 6;
    return clamp == CLAMP_NONE || clamp == CLAMP_RELU || clamp == CLAMP_RELU6;
}

static bool read_window(FlatTable options, size_t rows, size_t columns, Window *window) {
    int32_t stride = flat_integer(options, WINDOW_STRIDE_X, 4, 0);
    *window = (Window){.rows = (uint32_t)rows,
                       .columns = (uint32_t)columns,
                       .stride = (uint32_t)stride,
                       .pads = flat_integer(options, WINDOW_PADDING, 1, 0) == PADDING_SAME};
    return stride == flat_integer(options, WINDOW_STRIDE_Y, 4, 0);
}

// The two factors of dilation follow the clamp.
static bool read_convolution(FlatTable options, int clamp, const Tensor *weights, Operator *op) {
    return read_window(options, weights->shape[ROWS], weights->shape[COLUMNS], &op->window) &&
           read_clamp(options, clamp, op) && flat_integer(options, clamp + 1, 4, 1) == 1 &&
           flat_integer(options, clamp + 2, 4, 1) == 1;
}

static bool read_padding(const Tensor *amounts, Operator *op) {
    if (!amounts->values || amounts->count != 2 * (size_t)MOST_AXES) return false;
    for (int axis = 0; axis < MOST_AXES; axis++) {
        float before = amounts->values[2 * axis];
        if (!(before >= 0 && before < (float)MOST_VALUES)) return false;
        op->padding_before[axis] = (size_t)before;
    }
    return true;
}

static bool read_options(const Model *model, FlatTable options, Operator *op) {
    const Tensor *second = &model->tensors[op->inputs[1]];
    switch (op->kind) {
    case OPERATOR_CONVOLVE: return read_convolution(options, CONVOLUTION_CLAMP, second, op);
    case OPERATOR_CONVOLVE_DEPTHWISE: return read_convolution(options, DEPTHWISE_CLAMP, second, op);
    case OPERATOR_MAX_POOL:
        return read_window(options, (size_t)flat_integer(options, POOL_ROWS, 4, 0),
                           (size_t)flat_integer(options, POOL_COLUMNS, 4, 0), &op->window) &&
               read_clamp(options, POOL_CLAMP, op);
    case OPERATOR_ADD:
    case OPERATOR_FULLY_CONNECT: return read_clamp(options, PLAIN_CLAMP, op);
    case OPERATOR_RESIZE: return flat_integer(options, RESIZE_HALF_PIXEL, 1, 0);
    case OPERATOR_CONCATENATE: return flat_integer(options, CONCATENATION_AXIS, 4, 0) == 1;
    case OPERATOR_PAD: return read_padding(second, op);
    default: return true;
    }
}

// Constants are already floats, so the output is a copy.
static bool dequantize(const Tensor *input, Tensor *output) {
    if (!input->values || output->values || output->count != input->count) return false;
    output->values = g_memdup2(input->values, (input->count + SPARE_VALUES) * sizeof(float));
    return true;
}

static bool read_operator(Model *model, FlatTable table, FlatVector codes) {
    FlatTable code = flat_item_table(codes, (size_t)flat_integer(table, OPERATOR_CODE, 4, 0));
    FlatVector inputs = flat_vector(table, OPERATOR_INPUTS, 4);
    Operator op = {.kind = (OperatorKind)flat_integer(code, CODE_KIND, 1, 0),
                   .input_count = (uint32_t)inputs.count,
                   .least = -INFINITY,
                   .most = INFINITY};
    if (!read_indices(model, inputs, MOST_OPERANDS, op.inputs) ||
        !read_indices(model, flat_vector(table, OPERATOR_OUTPUTS, 4), 1, &op.output) ||
        !read_options(model, flat_table(table, OPERATOR_OPTIONS), &op))
        return false;
    if (op.kind == OPERATOR_DEQUANTIZE)
        return dequantize(&model->tensors[op.inputs[0]], &model->tensors[op.output]);
    model->operators[model->operator_count++] = op;
    return true;
}

static bool read_graph(Model *model, FlatTable root) {
    FlatTable graph = flat_item_table(flat_vector(root, MODEL_GRAPHS, 4), 0);
    FlatVector tensors = flat_vector(graph, GRAPH_TENSORS, 4),
               operators = flat_vector(graph, GRAPH_OPERATORS, 4),
               outputs = flat_vector(graph, GRAPH_OUTPUTS, 4);
    if (tensors.count > MOST_TENSORS || operators.count > tensors.count) return false;
    model->tensor_count = (uint32_t)tensors.count;
    model->output_count = (uint32_t)outputs.count;
    model->tensors = g_new0(Tensor, tensors.count);
    model->operators = g_new0(Operator, operators.count);

    size_t room = MOST_VALUES;
    for (size_t i = 0; i < tensors.count; i++)
        if (!read_tensor(flat_item_table(tensors, i), flat_vector(root, MODEL_BUFFERS, 4), &room,
                         &model->tensors[i]))
            return false;
    for (size_t i = 0; i < operators.count; i++)
        if (!read_operator(model, flat_item_table(operators, i), flat_vector(root, MODEL_CODES, 4)))
            return false;
    return read_indices(model, flat_vector(graph, GRAPH_INPUTS, 4), 1, &model->input) &&
           read_indices(model, outputs, MOST_MODEL_OUTPUTS, model->outputs);
}

Model *model_read(const uint8_t *bytes, size_t size, GError **error) {
    FlatBuffer buffer = {.bytes = bytes, .size = size};
    Model *model = g_new0(Model, 1);
    bool is_marked = size >= 8 && memcmp(bytes + 4, "TFL3", 4) == 0;
    if (is_marked && read_graph(model, flat_root(&buffer)) && !buffer.is_broken &&
        model_is_sound(model))
        return model;
    model_destroy(model);
    (void)error_fail(error, is_marked ? "the model is damaged" : "not a TensorFlow Lite model");
    return NULL;
}

void model_destroy(Model *model) {
    if (!model) return;
    for (uint32_t i = 0; i < model->tensor_count; i++) g_free(model->tensors[i].values);
    g_free(model->tensors);
    g_free(model->operators);
    g_free(model);
}

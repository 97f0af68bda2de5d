#include "hands/model_check.h"

enum { WIDEST_WINDOW = 7 };

// An operator's tensors. For most, `second` and `third` are the weights and the bias.
typedef struct {
    const Tensor *first, *second, *third, *output;
} Operands;

static bool is_picture(const Tensor *tensor) {
    return tensor->rank == MOST_AXES && tensor->shape[BATCH] == 1;
}

static bool is_vector(const Tensor *tensor, size_t count) {
    return tensor->rank > 0 && tensor->count == count && tensor->shape[tensor->rank - 1] == count;
}

static bool have_same_shape(const Tensor *a, const Tensor *b) {
    return a->rank > 0 && a->rank == b->rank && memcmp(a->shape, b->shape, sizeof a->shape) == 0;
}

static bool slides(const Window *window, size_t length, size_t from, size_t to) {
    if (length < 1 || length > WIDEST_WINDOW || length > from) return false;
    return to == (from - (window->pads ? 1 : length)) / window->stride + 1;
}

static bool window_fits(const Window *window, const Tensor *input, const Tensor *output) {
    return is_picture(input) && is_picture(output) && window->stride >= 1 &&
           window->stride <= WIDEST_WINDOW &&
           slides(window, window->rows, input->shape[ROWS], output->shape[ROWS]) &&
           slides(window, window->columns, input->shape[COLUMNS], output->shape[COLUMNS]);
}

static bool convolution_fits(const Operator *op, Operands t) {
    size_t channels = t.output->shape[CHANNELS];
    bool channels_fit = op->kind == OPERATOR_CONVOLVE
                            ? t.second->shape[BATCH] == channels
                            : t.second->shape[BATCH] == 1 && t.first->shape[CHANNELS] == channels;
    return window_fits(&op->window, t.first, t.output) && t.second->rank == MOST_AXES &&
           channels_fit && t.second->shape[CHANNELS] == t.first->shape[CHANNELS] &&
           is_vector(t.third, channels);
}

static bool padding_fits(const Operator *op, Operands t) {
    for (int axis = 0; axis < MOST_AXES; axis++)
        if (t.first->shape[axis] + op->padding_before[axis] > t.output->shape[axis]) return false;
    return is_picture(t.first) && is_picture(t.output);
}

static bool mean_fits(Operands t) {
    return is_picture(t.first) && is_vector(t.output, t.first->shape[CHANNELS]) &&
           t.second->count == 2 && t.second->values[0] == ROWS && t.second->values[1] == COLUMNS;
}

static bool shapes_fit(const Operator *op, Operands t) {
    bool keeps_channels = is_picture(t.first) && is_picture(t.output) &&
                          t.first->shape[CHANNELS] == t.output->shape[CHANNELS];
    switch (op->kind) {
    case OPERATOR_CONVOLVE:
    case OPERATOR_CONVOLVE_DEPTHWISE: return convolution_fits(op, t);
    case OPERATOR_FULLY_CONNECT:
        return t.second->rank == 2 && is_vector(t.first, t.second->shape[1]) &&
               is_vector(t.third, t.second->shape[0]) && is_vector(t.output, t.second->shape[0]);
    case OPERATOR_ADD:
        return have_same_shape(t.first, t.output) && have_same_shape(t.second, t.output);
    case OPERATOR_PRELU:
        return keeps_channels && have_same_shape(t.first, t.output) &&
               is_vector(t.second, t.first->shape[CHANNELS]);
    case OPERATOR_LOGISTIC: return have_same_shape(t.first, t.output);
    case OPERATOR_MAX_POOL: return keeps_channels && window_fits(&op->window, t.first, t.output);
    case OPERATOR_RESIZE: return keeps_channels;
    case OPERATOR_PAD: return padding_fits(op, t);
    case OPERATOR_MEAN: return mean_fits(t);
    case OPERATOR_RESHAPE: return t.first->rank > 0 && t.first->count == t.output->count;
    case OPERATOR_CONCATENATE:
        return t.output->shape[BATCH] == 1 && t.first->count + t.second->count == t.output->count;
    default: return false;
    }
}

// A letter an input: `v` for one that is computed, `c` for a constant.
static const char *signature(OperatorKind kind) {
    switch (kind) {
    case OPERATOR_CONVOLVE:
    case OPERATOR_CONVOLVE_DEPTHWISE:
    case OPERATOR_FULLY_CONNECT: return "vcc";
    case OPERATOR_ADD:
    case OPERATOR_CONCATENATE: return "vv";
    case OPERATOR_LOGISTIC:
    case OPERATOR_MAX_POOL: return "v";
    default: return "vc";
    }
}

// What has happened to a tensor that is not a constant.
typedef enum { UNWRITTEN, WRITTEN, READ, FINAL } Use;

// A concatenation is done by writing its parts side by side, so neither they nor it can be used
// for anything else.
static bool take_operands(const Model *model, const Operator *op, Use *uses) {
    bool joins = op->kind == OPERATOR_CONCATENATE;
    const char *letters = signature(op->kind);
    if (op->input_count != strlen(letters)) return false;
    for (uint32_t i = 0; i < op->input_count; i++) {
        uint32_t input = op->inputs[i];
        if (letters[i] == 'c' && model->tensors[input].values) continue;
        if (letters[i] == 'c' || !(uses[input] == WRITTEN || (uses[input] == READ && !joins)))
            return false;
        uses[input] = joins ? FINAL : READ;
    }
    if (model->tensors[op->output].values || uses[op->output] != UNWRITTEN) return false;
    uses[op->output] = WRITTEN;
    return true;
}

static bool is_output(const Model *model, uint32_t tensor) {
    for (uint32_t i = 0; i < model->output_count; i++)
        if (model->outputs[i] == tensor) return true;
    return false;
}

bool model_is_sound(const Model *model) {
    const Tensor *tensors = model->tensors;
    if (tensors[model->input].values || !is_picture(&tensors[model->input])) return false;
    Use uses[MOST_TENSORS] = {UNWRITTEN};
    uses[model->input] = READ;
    for (uint32_t i = 0; i < model->operator_count; i++) {
        const Operator *op = &model->operators[i];
        Operands operands = {&tensors[op->inputs[0]], &tensors[op->inputs[1]],
                             &tensors[op->inputs[2]], &tensors[op->output]};
        if (!take_operands(model, op, uses) || !shapes_fit(op, operands)) return false;
        if (op->kind == OPERATOR_CONCATENATE && !is_output(model, op->output)) return false;
    }
    // Each output is distinct and feeds nothing, and every other result feeds something.
    for (uint32_t i = 0; i < model->output_count; i++) {
        if (uses[model->outputs[i]] != WRITTEN) return false;
        uses[model->outputs[i]] = FINAL;
    }
    for (uint32_t i = 0; i < model->tensor_count; i++)
        if (uses[i] == WRITTEN) return false;
    return true;
}

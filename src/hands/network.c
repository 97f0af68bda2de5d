#include "hands/network.h"

#include <xnnpack.h>

struct Network {
    Model *model;
    xnn_runtime_t runtime;
    float *input, *outputs[MOST_MODEL_OUTPUTS];
};

static float *allocate_values(const Tensor *tensor) {
    return g_malloc0(tensor->count * sizeof(float) + XNN_EXTRA_BYTES);
}

// Sets `places` for the tensors that live outside XNNPACK. It has no concatenation, so the two
// parts of one are written straight into the halves of the output.
static void place_tensors(Network *network, float **places) {
    const Model *model = network->model;
    places[model->input] = network->input = allocate_values(&model->tensors[model->input]);
    for (uint32_t i = 0; i < model->output_count; i++)
        places[model->outputs[i]] = network->outputs[i] =
            allocate_values(&model->tensors[model->outputs[i]]);
    for (uint32_t i = 0; i < model->operator_count; i++) {
        const Operator *op = &model->operators[i];
        if (op->kind != OPERATOR_CONCATENATE) continue;
        places[op->inputs[0]] = places[op->output];
        places[op->inputs[1]] = places[op->output] + model->tensors[op->inputs[0]].count;
        places[op->output] = NULL;
    }
}

static enum xnn_status define_padding(xnn_subgraph_t graph, const Operator *op, const Tensor *input,
                                      const Tensor *output) {
    size_t after[MOST_AXES];
    for (int axis = 0; axis < MOST_AXES; axis++)
        after[axis] = output->shape[axis] - input->shape[axis] - op->padding_before[axis];
    return xnn_define_static_constant_pad(graph, op->padding_before, after, 0, op->inputs[0],
                                          op->output, 0);
}

// The XNNPACK that has XNN_DEPRECATED has also replaced these four with general operators.
static enum xnn_status define_arithmetic(xnn_subgraph_t graph, const Operator *op) {
    const uint32_t *in = op->inputs, out = op->output;
    switch (op->kind) {
#ifdef XNN_DEPRECATED
    case OPERATOR_ADD:
        return xnn_define_binary(graph, xnn_binary_add,
                                 &(struct xnn_binary_params){op->least, op->most}, in[0], in[1],
                                 out, 0);
    case OPERATOR_PRELU:
        return xnn_define_binary(graph, xnn_binary_prelu, NULL, in[0], in[1], out, 0);
    case OPERATOR_LOGISTIC: return xnn_define_unary(graph, xnn_unary_sigmoid, NULL, in[0], out, 0);
    case OPERATOR_MEAN:
        return xnn_define_static_reduce(graph, xnn_reduce_mean, 2, (size_t[]){ROWS, COLUMNS}, in[0],
                                        out, 0);
#else
    case OPERATOR_ADD: return xnn_define_add2(graph, op->least, op->most, in[0], in[1], out, 0);
    case OPERATOR_PRELU: return xnn_define_prelu(graph, in[0], in[1], out, 0);
    case OPERATOR_LOGISTIC: return xnn_define_sigmoid(graph, in[0], out, 0);
    case OPERATOR_MEAN:
        return xnn_define_global_average_pooling_2d(graph, op->least, op->most, in[0], out, 0);
#endif
    default: return xnn_status_success;
    }
}

static enum xnn_status define_operator(xnn_subgraph_t graph, const Model *model,
                                       const Operator *op) {
    const uint32_t *in = op->inputs, out = op->output;
    const Tensor *input = &model->tensors[in[0]], *output = &model->tensors[out];
    Window window = op->window;
    uint32_t pads =
        window.pads && window.rows * window.columns > 1 ? XNN_FLAG_TENSORFLOW_SAME_PADDING : 0;
    switch (op->kind) {
    case OPERATOR_CONVOLVE:
        return xnn_define_convolution_2d(graph, 0, 0, 0, 0, window.rows, window.columns,
                                         window.stride, window.stride, 1, 1, 1,
                                         input->shape[CHANNELS], output->shape[CHANNELS], op->least,
                                         op->most, in[0], in[1], in[2], out, pads);
    case OPERATOR_CONVOLVE_DEPTHWISE:
        return xnn_define_depthwise_convolution_2d(
            graph, 0, 0, 0, 0, window.rows, window.columns, window.stride, window.stride, 1, 1, 1,
            input->shape[CHANNELS], op->least, op->most, in[0], in[1], in[2], out, pads);
    case OPERATOR_MAX_POOL:
        return xnn_define_max_pooling_2d(graph, 0, 0, 0, 0, window.rows, window.columns,
                                         window.stride, window.stride, 1, 1, op->least, op->most,
                                         in[0], out, pads);
    case OPERATOR_FULLY_CONNECT:
        return xnn_define_fully_connected(graph, op->least, op->most, in[0], in[1], in[2], out, 0);
    case OPERATOR_RESHAPE:
        return xnn_define_static_reshape(graph, output->rank, output->shape, in[0], out, 0);
    case OPERATOR_RESIZE:
        return xnn_define_static_resize_bilinear_2d(graph, output->shape[ROWS],
                                                    output->shape[COLUMNS], in[0], out, 0);
    case OPERATOR_PAD: return define_padding(graph, op, input, output);
    default: return define_arithmetic(graph, op);
    }
}

static bool define_graph(xnn_subgraph_t graph, const Model *model, float *const *places) {
    for (uint32_t i = 0, id = 0; i < model->tensor_count; i++) {
        const Tensor *tensor = &model->tensors[i];
        uint32_t flags = places[i] ? XNN_VALUE_FLAG_EXTERNAL_OUTPUT : 0;
        if (i == model->input) flags = XNN_VALUE_FLAG_EXTERNAL_INPUT;
        if (xnn_define_tensor_value(graph, xnn_datatype_fp32, tensor->rank, tensor->shape,
                                    tensor->values, i, flags, &id) != xnn_status_success)
            return false;
    }
    for (uint32_t i = 0; i < model->operator_count; i++)
        if (define_operator(graph, model, &model->operators[i]) != xnn_status_success) return false;
    return true;
}

static bool create_runtime(Network *network) {
    const Model *model = network->model;
    float *places[MOST_TENSORS] = {0};
    place_tensors(network, places);
    struct xnn_external_value externals[1 + 2 * MOST_MODEL_OUTPUTS];
    size_t count = 0;
    for (uint32_t i = 0; i < model->tensor_count; i++)
        if (places[i]) externals[count++] = (struct xnn_external_value){i, places[i]};

    xnn_subgraph_t graph = NULL;
    bool is_ready = xnn_initialize(NULL) == xnn_status_success &&
                    xnn_create_subgraph(model->tensor_count, 0, &graph) == xnn_status_success &&
                    define_graph(graph, model, places) &&
                    xnn_create_runtime(graph, &network->runtime) == xnn_status_success &&
                    xnn_setup_runtime(network->runtime, count, externals) == xnn_status_success;
    if (graph) xnn_delete_subgraph(graph);
    return is_ready;
}

static bool has_shape(const Model *model, NetworkShape shape) {
    const size_t picture[MOST_AXES] = {1, shape.side, shape.side, 3};
    return memcmp(model->tensors[model->input].shape, picture, sizeof picture) == 0 &&
           model->output_count >= 2 &&
           model->tensors[model->outputs[0]].count == shape.output_counts[0] &&
           model->tensors[model->outputs[1]].count == shape.output_counts[1];
}

Network *network_create(Model *model, NetworkShape shape, GError **error) {
    Network *network = g_new0(Network, 1);
    network->model = model;
    bool is_ready = has_shape(model, shape)
                        ? create_runtime(network) || error_fail(error, "XNNPACK cannot run it")
                        : error_fail(error, "it is a different model");
    if (!is_ready) g_clear_pointer(&network, network_destroy);
    return network;
}

void network_destroy(Network *network) {
    if (!network) return;
    if (network->runtime) xnn_delete_runtime(network->runtime);
    model_destroy(network->model);
    g_free(network->input);
    for (int i = 0; i < MOST_MODEL_OUTPUTS; i++) g_free(network->outputs[i]);
    g_free(network);
}

float *network_input(Network *network) {
    return network->input;
}

void network_run(Network *network) {
    xnn_invoke_runtime(network->runtime);
}

const float *network_output(const Network *network, int index) {
    return network->outputs[index];
}

// Long work reaches the GPU in slices (src/gpu/slices.h). A shader that adds this to its work
// group's or instance's number lets its dispatches or draws be cut anywhere.
uniform uint slice_first;

add_module(motion gpu input)

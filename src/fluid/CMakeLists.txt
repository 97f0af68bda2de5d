add_module(fluid gpu)

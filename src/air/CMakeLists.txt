add_module(air gpu)

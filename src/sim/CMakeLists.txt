add_module(sim gpu input)

add_module(input settings)

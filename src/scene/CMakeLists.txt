add_module(scene content fluid)

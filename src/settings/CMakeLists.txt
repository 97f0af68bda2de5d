add_module(settings base)

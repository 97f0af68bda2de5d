add_module(engine scene)

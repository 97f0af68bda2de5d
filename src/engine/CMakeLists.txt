add_module(engine audio scene)

add_module(render sim)

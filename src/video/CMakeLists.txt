add_module(video child)

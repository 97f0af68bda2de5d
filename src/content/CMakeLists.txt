add_module(content render shape video)

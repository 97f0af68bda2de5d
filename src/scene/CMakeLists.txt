add_module(scene air content fluid)

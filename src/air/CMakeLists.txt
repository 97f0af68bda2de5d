add_module(air gpu sim settings)

add_module(settings base signals)

add_module(offline cli engine export platform)

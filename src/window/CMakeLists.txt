add_module(window cli engine export platform remote ui)

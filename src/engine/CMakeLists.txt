add_module(engine audio motion scene)

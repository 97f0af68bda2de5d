add_module(scene render $<TARGET_NAME_IF_EXISTS:shape> $<TARGET_NAME_IF_EXISTS:fluid>)

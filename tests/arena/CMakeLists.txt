trails_tests(arena trails::arena)
add_dependencies(arena_tests trails)

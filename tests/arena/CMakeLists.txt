trails_tests(arena trails::arena trails::storage)
add_dependencies(arena_tests trails)

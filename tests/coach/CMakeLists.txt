trails_tests(coach trails::coach trails::boards)
add_dependencies(coach_tests trails)

trails_tests(cli trails::engine)
add_dependencies(cli_tests trails)

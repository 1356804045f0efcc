trails_tests(agents trails::agents)

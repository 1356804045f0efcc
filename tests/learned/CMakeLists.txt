trails_tests(learned trails::learned trails::agents)

trails_tests(boards trails::boards)

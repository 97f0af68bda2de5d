add_tests(output_fixtures remote)

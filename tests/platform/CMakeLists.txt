add_tests()

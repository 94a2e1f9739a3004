unit_tests += ['tables/instances']

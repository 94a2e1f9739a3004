unit_tests += ['export/planes']

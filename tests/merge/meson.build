unit_tests += ['merge/edits']

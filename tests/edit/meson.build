unit_tests += [
  'edit/extent',
  'edit/flood',
  'edit/fragment',
  'edit/history',
  'edit/layers',
  'edit/palettes',
  'edit/terrain',
]

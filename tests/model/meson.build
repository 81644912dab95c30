library_tests += {
  'statistics': files('test-statistics.c'),
  'trial': files('test-trial.c'),
  'units': files('test-units.c'),
}

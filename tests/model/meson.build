library_tests += {
  'formulas': files('test-formulas.c'),
  'statistics': files('test-statistics.c'),
  'trial': files('test-trial.c'),
  'units': files('test-units.c'),
}

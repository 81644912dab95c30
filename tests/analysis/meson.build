library_tests += {
  'findings': files('test-findings.c'),
  'rules': files('test-rules.c'),
}

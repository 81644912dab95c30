library_tests += {
  'findings': files('test-findings.c'),
  'groups': files('test-groups.c'),
  'rules': files('test-rules.c'),
}

library_tests += {
  'open': files('test-open.c', 'fixtures.c'),
  'parsing': files('test-parsing.c'),
  'tau-folders': files('test-tau-folders.c', 'fixtures.c'),
  'tau-text': files('test-tau-text.c', 'fixtures.c'),
  'tau-xml': files('test-tau-xml.c', 'fixtures.c'),
}

library_tests += {
  'views': files('test-views.c'),
  'view-properties': files('test-view-properties.c'),
}

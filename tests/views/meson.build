library_tests += {
  'filters': files('test-filters.c'),
  'filter-properties': files('test-filter-properties.c'),
  'flat': files('test-flat.c'),
  'focus': files('test-focus.c'),
  'search': files('test-search.c'),
  'views': files('test-views.c'),
  'view-properties': files('test-view-properties.c'),
}

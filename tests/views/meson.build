library_tests += {
  'deep': files('test-deep.c'),
  'filters': files('test-filters.c'),
  'filter-properties': files('test-filter-properties.c'),
  'flat': files('test-flat.c'),
  'focus': files('test-focus.c'),
  'haste': files('test-haste.c'),
  'search': files('test-search.c'),
  'views': files('test-views.c'),
  'view-properties': files('test-view-properties.c'),
}

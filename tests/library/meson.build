library_tests += {'saved': files('test-saved.c'), 'sources': files('test-sources.c')}

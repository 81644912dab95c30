library_tests += {'overview': files('test-overview.c')}

library_tests += {'saved': files('test-saved.c'), 'sources': files('test-sources.c')}

stored_fixtures = files('stored-fixtures.c')
library_tests += {
  'database': files('test-database.c') + stored_fixtures,
  'library': files('test-library.c') + stored_fixtures,
  'library-limits': files('test-library-limits.c') + stored_fixtures,
  'stored-damage': files('test-stored-damage.c') + stored_fixtures,
  'stored-interruptions': files('test-stored-interruptions.c') + stored_fixtures,
  'stored-trials': files('test-stored-trials.c', '../formats/hpc-database-writer.c') + stored_fixtures + hpc_fixtures,
}
library_tests += {
  'archive-damage': files('test-archive-damage.c', 'import-fixtures.c'),
  'archives': files('test-archives.c', 'import-fixtures.c'),
  'import': files('test-import.c', 'import-fixtures.c'),
}
library_tests += {'ide': files('test-ide.c', '../formats/hpc-database-writer.c') + hpc_fixtures}

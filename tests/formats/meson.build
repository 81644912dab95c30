library_tests += {
  'limits': files('test-limits.c'),
  'open': files('test-open.c', 'fixtures.c'),
  'pair-table': files('test-pair-table.c'),
  'parsing': files('test-parsing.c'),
  'portal': files('test-portal.c', 'fixtures.c'),
  'read-ahead': files('test-read-ahead.c', 'fixtures.c'),
  'tau-folders': files('test-tau-folders.c', 'fixtures.c'),
  'tau-text': files('test-tau-text.c', 'fixtures.c'),
  'tau-trace': files('test-tau-trace.c', 'fixtures.c'),
  'tau-xml': files('test-tau-xml.c', 'fixtures.c'),
}
library_tests += {
  'cube': files('test-cube.c', 'cube-writer.c'),
  'cube-types': files('test-cube-types.c', 'cube-writer.c', 'fixtures.c'),
  'stack-limits': files('test-stack-limits.c', 'fixtures.c'),
  'ppk': files('test-ppk.c'),
  'tau-names': files('test-tau-names.c'),
  'tau-tree': files('test-tau-tree.c'),
}

hpc_fixtures = files('fixtures.c', 'hpc-fixtures.c')
library_tests += {
  'hpc-metrics': files('test-hpc-metrics.c') + hpc_fixtures,
  'hpc-threads': files('test-hpc-threads.c') + hpc_fixtures,
  'hpc-v4': files('test-hpc-v4.c', 'hpc-database-writer.c') + hpc_fixtures,
  'hpc-xml': files('test-hpc-xml.c') + hpc_fixtures,
}
library_tests += {
  'long-paths': files('test-long-paths.c', 'pack-fixtures.c', '../library/stored-fixtures.c'),
  'pack': files('test-pack.c', 'pack-fixtures.c', 'hpc-database-writer.c') + hpc_fixtures,
  'pack-properties': files('test-pack-properties.c', 'pack-fixtures.c'),
}

limit_fixtures = files('cube-writer.c', 'limit-fixtures.c') + hpc_fixtures
library_tests += {'reader-limits': files('test-reader-limits.c', 'hpc-database-writer.c') + limit_fixtures}

slow_limits = executable(
  'test-slow-limits',
  files('slow-limits.c', '../library/import-fixtures.c') + limit_fixtures,
  dependencies: support_dep,
)
run_target('slow-limits', command: slow_limits, env: test_env)

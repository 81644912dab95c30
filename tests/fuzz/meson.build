fuzz_sources = files(
  '../../src/app/ballast-editor-command.c',
  '../formats/cube-writer.c',
  '../library/import-fixtures.c',
  'archive-target.c',
  'bundle.c',
  'exercise.c',
  'library-target.c',
  'profile-targets.c',
  'targets.c',
  'text-targets.c',
)

test_env.set('BALLAST_FUZZ_INPUTS', meson.current_source_dir())
library_tests += {
  'damage': files('test-damage.c') + fuzz_sources,
  'replay': files('test-replay.c') + fuzz_sources,
}

# scripts/fuzz builds it, with clang.
executable(
  'ballast-fuzz',
  'libfuzzer.c',
  'mutate.c',
  fuzz_sources,
  dependencies: support_dep,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)

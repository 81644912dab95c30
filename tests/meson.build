test_env = environment()
test_env.set('G_DEBUG', 'fatal-warnings,gc-friendly')
test_env.set('G_SLICE', 'always-malloc')
test_env.set('LC_ALL', 'C.UTF-8')
test_env.set('BALLAST_SAMPLES', meson.project_source_root() / 'data' / 'samples')

support_dep = declare_dependency(
  link_with: static_library(
    'testing',
    'support/testing.c',
    'support/testing-trials.c',
    dependencies: libballast_dep,
  ),
  include_directories: include_directories('.'),
  dependencies: libballast_dep,
)

# Each folder adds its programs: a name, and the source files.
library_tests = {}

subdir('model')
subdir('formats')
subdir('views')
subdir('charts')

foreach name, sources : library_tests
  test(
    name,
    executable('test-' + name, sources, dependencies: support_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'library',
    timeout: 300,
  )
endforeach

subdir('cli')
if get_option('gui')
  subdir('gui')
endif

test_env = environment()
test_env.set('G_DEBUG', 'fatal-warnings,gc-friendly')
test_env.set('G_SLICE', 'always-malloc')
test_env.set('LSAN_OPTIONS', 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support' / 'leaks.supp')
test_env.set('LC_ALL', 'C.UTF-8')
test_env.set('LANGUAGE', '')
# The user's own rules must not reach the tests.
test_env.set('XDG_CONFIG_HOME', meson.current_build_dir() / 'no-config')
# Nor may the tests reach the user's own library.
test_env.set('BALLAST_LIBRARY', meson.current_build_dir() / 'no-library' / 'library.db')
test_env.set('BALLAST_SANITIZERS', get_option('b_sanitize'))
test_env.set('BALLAST_SAMPLES', meson.project_source_root() / 'data' / 'samples')

# A locale with a decimal comma, made here so that the tests do not depend on the machine's own.
german = catalogues
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  german += custom_target(
    output: 'de_DE.UTF-8',
    command: [localedef, '-i', 'de_DE', '-f', 'UTF-8', '@OUTPUT@'],
    build_by_default: true,
  )
  test_env.set('LOCPATH', meson.current_build_dir())
endif

python = find_program('/usr/bin/python3', 'python3')
test_env.set('PYTHONDONTWRITEBYTECODE', '1')
test_env.prepend('PYTHONPATH', meson.current_source_dir() / 'support')

support_dep = declare_dependency(
  link_with: static_library(
    'testing',
    'support/testing.c',
    'support/testing-courses.c',
    'support/testing-images.c',
    'support/testing-memory.c',
    'support/testing-runs.c',
    'support/testing-trees.c',
    'support/testing-trials.c',
    dependencies: libballast_dep,
  ),
  include_directories: include_directories('.'),
  dependencies: libballast_dep,
)

# Each folder adds its programs: a name, and the source files.
library_tests = {}

subdir('model')
subdir('signatures')
subdir('formats')
subdir('views')
subdir('analysis')
subdir('comparison')
subdir('library')
subdir('charts')
subdir('reports')
subdir('fuzz')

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
subdir('record')
if get_option('introspection')
  subdir('scripting')
endif
if get_option('gui')
  subdir('gui')
  subdir('benchmarks')
endif
subdir('install')

test(
  'row-list',
  executable('test-row-list', 'test-row-list.c', app_model_sources, dependencies: [support_dep, gtk_dep]),
  env: test_env,
  protocol: 'tap',
  suite: 'gui',
  timeout: 300,
)

test(
  'lens',
  executable('test-lens', 'test-lens.c', app_lens_sources, dependencies: support_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'gui',
  timeout: 300,
)

test(
  'short-names',
  executable('test-short-names', 'test-short-names.c', app_name_sources, dependencies: support_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'gui',
)

window_probe = shared_module('probe', 'probe.c', dependencies: [gtk_dep, cc.find_library('dl', required: false)])

window_env = environment()
window_env.set('BALLAST_SAMPLES', meson.project_source_root() / 'data' / 'samples')
window_env.set('BALLAST_PROGRAM', ballast_exe.full_path())
window_env.set('PYTHONDONTWRITEBYTECODE', '1')
window_env.prepend('PYTHONPATH', meson.project_source_root() / 'tests' / 'support')

# pyatspi comes with the system's Python, which another on the PATH may hide.
system_python = find_program('/usr/bin/python3', 'python3')

foreach name : [
  'comparing',
  'desktop',
  'details',
  'filters',
  'flame',
  'ide',
  'interruptions',
  'library',
  'locale',
  'maps',
  'memory',
  'metrics',
  'navigation',
  'opening',
  'overview',
  'pack',
  'restrictions',
  'scaling',
  'source',
  'stored',
  'threads',
  'timeline',
  'trees',
]
  test(
    'window-' + name,
    find_program('with-display'),
    args: [system_python.full_path(), files('test_' + name + '.py')],
    depends: [ballast_exe, ballast_cli, compiled_schemas, german, window_probe, libballast_record_static],
    env: window_env,
    protocol: 'tap',
    suite: 'gui',
    timeout: 900,
  )
endforeach

small_screen_env = window_env
small_screen_env.set('BALLAST_SCREEN', '1024x600')
test(
  'window-accessibility',
  find_program('with-display'),
  args: [system_python.full_path(), files('test_accessibility.py')],
  depends: [ballast_exe, ballast_cli, compiled_schemas, window_probe],
  env: small_screen_env,
  protocol: 'tap',
  suite: 'gui',
  timeout: 900,
)

test('manual', manual_python, args: [compile_manual, '--check', help_topics], suite: 'gui')
test('shortcuts', system_python, args: files('test_shortcuts.py'), env: window_env, protocol: 'tap', suite: 'gui')

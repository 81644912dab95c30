shared_module('stopwatch', 'stopwatch.c', dependencies: gtk_dep, build_by_default: false)
shared_module('first-frame', 'first-frame.c', dependencies: gtk_dep, build_by_default: false)
executable('empty-window', 'empty-window.c', dependencies: adwaita_dep, build_by_default: false)

executable('usage', 'usage.c', build_by_default: false)

foreach name : ['pairs', 'phases']
  executable(
    name,
    name + '.c',
    include_directories: record_include,
    link_with: libballast_record,
    dependencies: [dependency('threads'), math_dep],
    override_options: ['optimization=2'],
    build_by_default: false,
  )
endforeach

executable(
  'long-fit',
  'long-fit.c',
  fit_sources,
  include_directories: src_include,
  dependencies: math_dep,
  override_options: ['optimization=2'],
  build_by_default: false,
)

config = configuration_data()
config.set_quoted('BALLAST_APP_ID', app_id)
config.set_quoted('BALLAST_VERSION', meson.project_version())
config.set_quoted('BALLAST_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('BALLAST_DATA_DIR', pkgdatadir)
config.set10('BALLAST_HAS_YAML', get_option('yaml'))
configure_file(output: 'config.h', configuration: config)

src_include = include_directories('.')
header_dir = 'ballast-' + api_version

# Each folder adds to these. Introspection scans the public ones.
public_headers = files('ballast.h')
public_sources = []
private_sources = []

subdir('model')
subdir('signatures')
subdir('record')
subdir('formats')
subdir('views')
subdir('analysis')
subdir('comparison')
subdir('library')
subdir('charts')
subdir('reports')
subdir('scripting')

enum_types = gnome.mkenums_simple(
  'ballast-enum-types',
  sources: public_headers,
  header_prefix: '#include "model/ballast-types.h"',
  decorator: 'BALLAST_EXPORT',
  install_header: true,
  install_dir: get_option('includedir') / header_dir,
)

# The headers include each other by their paths below src/.
foreach header : public_headers
  install_headers(header, subdir: header_dir + import('fs').parent(header).split('src')[-1])
endforeach

library_deps = [gio_dep, xml_dep, yaml_dep, cxx_runtime_dep, codec_dep, lzma_dep, sqlite_dep, archive_dep, pangocairo_dep, math_dep]

# The programs and the tests link the static library; scripts load the shared one, which hides the internals.
libballast_static = static_library(
  'ballast-internal',
  public_sources + private_sources + enum_types,
  # The generated enumeration types include headers by their bare names.
  include_directories: [src_include, include_directories('..', 'model', 'signatures', 'formats', 'formats/pack', 'views', 'analysis', 'comparison', 'library', 'charts', 'reports', 'scripting')],
  dependencies: library_deps,
  c_pch: 'pch/library.h',
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

# Never built: it gives clang-tidy the commands for the sources that the default options leave out.
static_library(
  'ballast-alternatives',
  'formats/ballast-codec-zlib.c',
  'formats/hpctoolkit/ballast-hpc-taxonomy-unread.c',
  include_directories: src_include,
  dependencies: library_deps,
  build_by_default: false,
)

libballast_dep = declare_dependency(
  sources: enum_types[1],
  link_with: libballast_static,
  include_directories: src_include,
  dependencies: library_deps,
)

libballast = shared_library(
  'ballast-' + api_version,
  'ballast-shared.c',
  link_whole: libballast_static,
  dependencies: [library_deps, dependency('dl')],
  version: '0.0.0',
  install: true,
)

import('pkgconfig').generate(
  name: 'ballast-' + api_version,
  description: 'Reads and analyses the profiles of parallel programs',
  subdirs: header_dir,
  requires: [gio_dep, 'cairo', 'pango'],
  # Given the target, Meson would make users install the headers of every library that it uses inside.
  libraries: ['-L${libdir}', '-lballast-' + api_version, math_dep],
)

if get_option('introspection')
  libballast_gir = gnome.generate_gir(
    libballast,
    sources: public_headers + public_sources + enum_types,
    namespace: 'Ballast',
    nsversion: api_version,
    identifier_prefix: 'Ballast',
    symbol_prefix: 'ballast',
    header: 'ballast.h',
    includes: ['Gio-2.0', 'cairo-1.0', 'Pango-1.0'],
    include_directories: src_include,
    extra_args: ['--quiet'],
    fatal_warnings: get_option('werror'),
    install: true,
  )
endif

subdir('cli')
if get_option('gui')
  subdir('app')
  alias_target('programs', ballast_exe, ballast_cli, compiled_schemas, libballast_record, libballast_record_static)
endif

public_headers += files('ballast-finder.h')
public_sources += files('ballast-finder.c', 'ballast-found.c')
private_sources += files('ballast-input.c', 'ballast-names.c')

private_sources += files(
  'ballast-archive-reader.c',
  'ballast-archive.c',
  'ballast-call-trees.c',
  get_option('isal') ? 'ballast-codec-isal.c' : 'ballast-codec-zlib.c',
  'ballast-content.c',
  'ballast-edited-text.c',
  'ballast-folder.c',
  'ballast-format.c',
  'ballast-lines.c',
  'ballast-locate.c',
  'ballast-output.c',
  'ballast-pair-table.c',
  'ballast-paths-tree.c',
  'ballast-paths.c',
  'ballast-portal.c',
  'ballast-read-ahead.c',
  'ballast-read.c',
  'ballast-refusal.c',
  'ballast-reserved.c',
  'ballast-slot-sums.c',
  'ballast-source-notice.c',
  'ballast-standard-input.c',
  'ballast-text-list.c',
  'ballast-text.c',
  'ballast-whole-file.c',
  'ballast-xml-relay.c',
  'ballast-xml.c',
  'ballast-zip-directory.c',
)

subdir('callgrind')
subdir('folded')
subdir('cube')
subdir('hpctoolkit')
subdir('pack')
subdir('record')
subdir('tau')

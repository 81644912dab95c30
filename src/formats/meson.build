public_headers += files('ballast-open.h')
public_sources += files('ballast-open.c')
private_sources += files('ballast-input.c', 'ballast-names.c')

private_sources += files(
  'ballast-content.c',
  'ballast-folder.c',
  'ballast-format.c',
  'ballast-locate.c',
  'ballast-text.c',
  'ballast-xml-relay.c',
  'ballast-xml.c',
)

subdir('hpctoolkit')
subdir('tau')

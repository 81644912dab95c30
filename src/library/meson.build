public_headers += files(
  'ballast-saved.h',
  'ballast-sources.h',
)

public_sources += files(
  'ballast-saved.c',
  'ballast-source-file.c',
  'ballast-sources.c',
)

private_sources += files('ballast-paths.c')

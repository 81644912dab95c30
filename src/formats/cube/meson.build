private_sources += files(
  'ballast-cube-anchor.c',
  'ballast-cube-archive.c',
  'ballast-cube-fields.c',
  'ballast-cube-metrics.c',
  'ballast-cube-reader.c',
  'ballast-cube-rows.c',
  'ballast-cube-tree.c',
  'ballast-cube-values.c',
  'ballast-cube-xml.c',
)

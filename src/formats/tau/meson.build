private_sources += files(
  'ballast-ppk-reader.c',
  'ballast-tau-builder.c',
  'ballast-tau-names.c',
  'ballast-tau-procedures.c',
  'ballast-tau-roots.c',
  'ballast-tau-tree.c',
)

private_sources += files(
  'ballast-ppk-reader.c',
  'ballast-tau-builder.c',
  'ballast-tau-names.c',
  'ballast-tau-namesakes.c',
  'ballast-tau-procedures.c',
  'ballast-tau-roots.c',
)

# Text and XML profiles.
private_sources += files(
  'ballast-tau-census.c',
  'ballast-tau-files.c',
  'ballast-tau-finish.c',
  'ballast-tau-history.c',
  'ballast-tau-merged-reader.c',
  'ballast-tau-metadata.c',
  'ballast-tau-snapshot-reader.c',
  'ballast-tau-statistics.c',
  'ballast-tau-text-file.c',
  'ballast-tau-text-layout.c',
  'ballast-tau-text-reader.c',
  'ballast-tau-xml-file.c',
  'ballast-tau-xml-parser.c',
  'ballast-tau-xml-roots.c',
)

# Traces.
private_sources += files(
  'ballast-tau-edf.c',
  'ballast-tau-records.c',
  'ballast-tau-replay.c',
  'ballast-tau-trace-files.c',
  'ballast-tau-trace-reader.c',
  'ballast-tau-triggers.c',
)

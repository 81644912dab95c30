private_sources += files(
  'ballast-callgrind-code.c',
  'ballast-callgrind-cycles.c',
  'ballast-callgrind-events.c',
  'ballast-callgrind-files.c',
  'ballast-callgrind-head.c',
  'ballast-callgrind-parser.c',
  'ballast-callgrind-reader.c',
  'ballast-callgrind-sums.c',
  'ballast-callgrind-values.c',
)

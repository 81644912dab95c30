public_headers += files('ballast-analysis.h', 'ballast-finding.h', 'ballast-rules.h')

public_sources += files(
  'ballast-analysis.c',
  'ballast-efficiency.c',
  'ballast-finding.c',
  'ballast-procedures.c',
  'ballast-rules.c',
)

private_sources += files(
  'ballast-case-words.c',
  'ballast-case.c',
  'ballast-diagnosis.c',
  'ballast-nested-pairs.c',
  'ballast-rules-parser.c',
  'ballast-trial-cases.c',
)
private_sources += data_resources

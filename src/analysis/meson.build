public_headers += files(
  'ballast-analysis.h',
  'ballast-finding.h',
  'ballast-lineup.h',
  'ballast-messages.h',
  'ballast-rules.h',
  'ballast-thread-groups.h',
  'ballast-thread-matrix.h',
  'ballast-variable.h',
)

public_sources += files(
  'ballast-analysis.c',
  'ballast-efficiency.c',
  'ballast-finding.c',
  'ballast-folding.c',
  'ballast-lineup.c',
  'ballast-messages.c',
  'ballast-procedures.c',
  'ballast-rules.c',
  'ballast-thread-groups.c',
  'ballast-thread-matrix.c',
  'ballast-variable.c',
)

private_sources += files(
  'ballast-case-words.c',
  'ballast-case.c',
  'ballast-clustering.c',
  'ballast-diagnosis.c',
  'ballast-drift-cases.c',
  'ballast-facts.c',
  'ballast-nested-pairs.c',
  'ballast-rules-parser.c',
  'ballast-waits.c',
  'ballast-trial-cases.c',
)
private_sources += data_resources

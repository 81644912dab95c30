public_headers += files(
  'ballast-metric.h',
  'ballast-progress.h',
  'ballast-segment.h',
  'ballast-series.h',
  'ballast-signatures.h',
  'ballast-trial.h',
  'ballast-types.h',
  'ballast-units.h',
)

public_sources += files(
  'ballast-metric.c',
  'ballast-progress.c',
  'ballast-series.c',
  'ballast-signatures.c',
  'ballast-trial-derive.c',
  'ballast-trial-details.c',
  'ballast-trial-find.c',
  'ballast-trial-measures.c',
  'ballast-trial-threads.c',
  'ballast-trial.c',
  'ballast-types.c',
  'ballast-units.c',
)

private_sources += files(
  'ballast-events.c',
  'ballast-formula-parser.c',
  'ballast-formula.c',
  'ballast-locale.c',
  'ballast-memory-values.c',
  'ballast-metadata.c',
  'ballast-packer.c',
  'ballast-parts.c',
  'ballast-printable.c',
  'ballast-scopes.c',
  'ballast-signals.c',
  'ballast-summaries.c',
  'ballast-trial-builder.c',
  'ballast-values.c',
)

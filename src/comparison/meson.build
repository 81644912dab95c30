public_headers += files(
  'ballast-aligned-view.h',
  'ballast-changes.h',
  'ballast-comparison.h',
  'ballast-likeness.h', 'ballast-pairing.h',
  'ballast-scaling.h',
)

public_sources += files(
  'ballast-aligned-export.c',
  'ballast-aligned-haste.c',
  'ballast-aligned-values.c',
  'ballast-aligned-view.c',
  'ballast-aligned-walk.c',
  'ballast-aligned-words.c',
  'ballast-changes-words.c',
  'ballast-changes.c',
  'ballast-comparison.c',
  'ballast-likeness.c',
  'ballast-pairing.c',
  'ballast-scaling-breakdown.c',
  'ballast-scaling-keys.c',
  'ballast-scaling-losses.c',
  'ballast-scaling-words.c',
  'ballast-scaling.c',
)

private_sources += files(
  'ballast-aligned-children.c',
  'ballast-catalogue-procedures.c',
  'ballast-catalogue-statements.c',
  'ballast-catalogue.c',
  'ballast-landmarks.c',
  'ballast-path-keys.c',
  'ballast-scaling-runs.c',
  'ballast-shared-filter.c',
)
public_headers += files('ballast-aligned-search.h', 'ballast-borrowed-metrics.h', 'ballast-swings.h')
public_sources += files('ballast-aligned-search.c', 'ballast-borrowed-metrics.c', 'ballast-swings.c')

public_headers += files('ballast-timeline.h')
public_sources += files('ballast-timeline-words.c', 'ballast-timeline.c')

public_headers += files('ballast-merge.h')
public_sources += files('ballast-merge.c')
private_sources += files('ballast-merge-differences.c', 'ballast-merge-scopes.c', 'ballast-merged-values.c')

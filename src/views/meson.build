public_headers += files(
  'ballast-export.h',
  'ballast-filter.h',
  'ballast-folded-export.h',
  'ballast-line-costs.h',
  'ballast-search.h',
  'ballast-view.h',
  'ballast-walk.h',
)

public_sources += files(
  'ballast-export.c',
  'ballast-filter-apply.c',
  'ballast-filter.c',
  'ballast-focus.c',
  'ballast-folded-export.c',
  'ballast-line-costs.c',
  'ballast-search.c',
  'ballast-view-explain.c',
  'ballast-view-match.c',
  'ballast-view-order.c',
  'ballast-view-row.c',
  'ballast-view-time.c',
  'ballast-view-values.c',
  'ballast-view.c',
  'ballast-walk.c',
)

private_sources += files(
  'ballast-callers.c',
  'ballast-contexts.c',
  'ballast-csv.c',
  'ballast-figures.c',
  'ballast-filter-contexts.c',
  'ballast-flat-groups.c',
  'ballast-flat.c',
  'ballast-hot-rows.c',
  'ballast-long-table.c',
  'ballast-namesakes.c',
  'ballast-pattern.c',
  'ballast-source-place.c',
  'ballast-spot.c',
  'ballast-top-down.c',
)

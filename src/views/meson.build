public_headers += files('ballast-view.h', 'ballast-walk.h')

public_sources += files(
  'ballast-view-explain.c',
  'ballast-view-order.c',
  'ballast-view-values.c',
  'ballast-view.c',
  'ballast-walk.c',
)

private_sources += files(
  'ballast-callers.c',
  'ballast-flat.c',
  'ballast-top-down.c',
)

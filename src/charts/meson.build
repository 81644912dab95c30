public_headers += files(
  'ballast-chart.h',
  'ballast-palette.h',
  'ballast-spread-graphic.h',
  'ballast-thread-chart.h',
)

public_sources += files(
  'ballast-chart-export.c',
  'ballast-chart.c',
  'ballast-palette.c',
  'ballast-spread-graphic.c',
  'ballast-thread-chart.c',
)

private_sources += files(
  'ballast-axis.c',
  'ballast-bars.c',
  'ballast-legend.c',
  'ballast-plot.c',
  'ballast-thread-caption.c',
)

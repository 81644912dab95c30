public_headers += files(
  'ballast-chart.h',
  'ballast-flame-graph.h',
  'ballast-palette.h',
  'ballast-spread-graphic.h',
  'ballast-thread-chart.h',
)

public_sources += files(
  'ballast-chart-export.c',
  'ballast-chart.c',
  'ballast-flame-graph-words.c',
  'ballast-flame-graph.c',
  'ballast-palette.c',
  'ballast-spread-graphic.c',
  'ballast-thread-chart.c',
  'ballast-thread-naming.c',
)

private_sources += files(
  'ballast-axis.c',
  'ballast-bars.c',
  'ballast-flame-boxes.c',
  'ballast-flame-graph-colors.c',
  'ballast-flame-graph-draw.c',
  'ballast-flame-widths.c',
  'ballast-legend.c',
  'ballast-plot.c',
  'ballast-range-chart.c',
  'ballast-thread-caption.c',
)

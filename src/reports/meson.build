public_headers += files('ballast-overview.h')
public_sources += files(
  'ballast-overview-charts.c',
  'ballast-overview-html.c',
  'ballast-overview.c',
  'ballast-run-description.c',
)
private_sources += files('ballast-html.c', 'ballast-leads.c')

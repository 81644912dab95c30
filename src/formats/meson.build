public_headers += files('ballast-open.h')
public_sources += files('ballast-open.c')
private_sources += files('ballast-input.c')

subdir('tau')

public_headers += files(
  'ballast-library-entry.h',
  'ballast-library.h',
  'ballast-open.h',
  'ballast-saved.h',
  'ballast-sources.h',
)

public_sources += files(
  'ballast-library-add.c',
  'ballast-library-edit.c',
  'ballast-library-entry.c',
  'ballast-library-list.c',
  'ballast-library-trial.c',
  'ballast-library.c',
  'ballast-open.c',
  'ballast-saved.c',
  'ballast-source-file.c',
  'ballast-sources-lookup.c',
  'ballast-sources.c',
)

private_sources += files('ballast-file-paths.c', 'ballast-saved-file.c')

private_sources += files(
  'ballast-block.c',
  'ballast-database.c',
  'ballast-stored-notices.c',
  'ballast-stored-parts.c',
  'ballast-stored-signatures.c',
  'ballast-stored-sources.c',
  'ballast-stored-structure.c',
  'ballast-stored-values-writer.c',
  'ballast-stored-values.c',
)

public_headers += files('ballast-import-item.h', 'ballast-import.h')
public_sources += files('ballast-import-item.c', 'ballast-import-search.c', 'ballast-import.c')
private_sources += files('ballast-import-names.c', 'ballast-unpacked.c')
private_sources += files('ballast-cursor.c', 'ballast-project.c', 'ballast-stamp.c')

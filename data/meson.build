install_subdir('samples', install_dir: pkgdatadir)

if get_option('gui')
  schema_dir = get_option('prefix') / get_option('datadir') / 'glib-2.0' / 'schemas'
  install_data(app_id + '.gschema.xml', install_dir: schema_dir)

  # The window finds these when it runs from the build folder.
  compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

  install_data('..' / 'icons' / app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
  gnome.post_install(glib_compile_schemas: true)
endif

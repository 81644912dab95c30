install_subdir('samples', install_dir: pkgdatadir)

if get_option('gui')
  schema_dir = get_option('prefix') / get_option('datadir') / 'glib-2.0' / 'schemas'
  install_data(app_id + '.gschema.xml', install_dir: schema_dir)

  # The window finds these when it runs from the build folder.
  compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

  install_data('..' / 'icons' / app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
  gnome.post_install(glib_compile_schemas: true)
endif

# The library carries its own copy of the rules; the installed one is for users to read and copy from.
install_data('default.rules', install_dir: pkgdatadir)
data_resources = gnome.compile_resources(
  'ballast-data',
  'ballast-data.gresource.xml',
  c_name: 'ballast_data',
  extra_args: ['--internal'],
)

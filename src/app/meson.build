# These need no display, so the tests link them too.
app_model_sources = files('ballast-index-list.c', 'ballast-row-list.c')

app_sources = files(
  'ballast-application.c',
  'ballast-chart-dialog.c',
  'ballast-chart-view.c',
  'ballast-code-view.c',
  'ballast-cost-gutter.c',
  'ballast-details-page.c',
  'ballast-details-sources.c',
  'ballast-figure-cell.c',
  'ballast-figures-grid.c',
  'ballast-file-dialog.c',
  'ballast-find-bar.c',
  'ballast-flame-pane.c',
  'ballast-flame-view.c',
  'ballast-listing.c',
  'ballast-menus.c',
  'ballast-namesakes.c',
  'ballast-page.c',
  'ballast-row-cell.c',
  'ballast-samples.c',
  'ballast-scope-cell.c',
  'ballast-scope-pane.c',
  'ballast-settings.c',
  'ballast-source-pane.c',
  'ballast-spread-cell.c',
  'ballast-style.c',
  'ballast-tab.c',
  'ballast-table.c',
  'ballast-text-table.c',
  'ballast-thread-dialog.c',
  'ballast-tree-actions.c',
  'ballast-tree-page.c',
  'ballast-tree-table.c',
  'ballast-trial-state.c',
  'ballast-welcome-page.c',
  'ballast-window.c',
  'ballast-workspace-actions.c',
  'ballast-workspace.c',
  'main.c',
)

app_resources = gnome.compile_resources(
  'ballast-resources',
  meson.project_source_root() / 'ui' / 'ballast.gresource.xml',
  source_dir: ['../../ui', '../../icons'],
  c_name: 'ballast',
)

ballast_exe = executable(
  'ballast',
  app_model_sources + app_sources + app_resources,
  c_args: [
    '-DBALLAST_SCHEMA_DIR="@0@"'.format(schema_dir),
    '-DBALLAST_SOURCE_DATA_DIR="@0@"'.format(meson.project_source_root() / 'data'),
  ],
  dependencies: [libballast_dep, gtk_dep, adwaita_dep, sourceview_dep],
  install: true,
)

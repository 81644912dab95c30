ballast_cli = executable(
  'ballast-cli',
  'ballast-command.c',
  'ballast-events-command.c',
  'ballast-info-command.c',
  'ballast-lens.c',
  'ballast-records.c',
  'ballast-report-command.c',
  'ballast-terminal.c',
  'ballast-threads-command.c',
  'main.c',
  dependencies: [libballast_dep, json_dep],
  install: true,
)

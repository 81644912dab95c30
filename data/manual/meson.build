install_man('ballast-record.3')
if get_option('introspection')
  install_man('ballast-python.1')
endif
manuals = []

# The programs' man pages and completion come from their --help, so a cross build has none.
if not meson.can_run_host_binaries()
  subdir_done()
endif

foreach program : [ballast_cli] + (get_option('gui') ? [ballast_exe] : [])
  manuals += custom_target(
    program.name() + '-manual',
    input: program.name() + '.1.in',
    output: [program.name() + '.1', program.name(), '_' + program.name()],
    command: [find_program('python3'), '-B', files('generate.py'), program, '@INPUT@', '@OUTPUT@'],
    depend_files: ['completion.py', 'help_texts.py', 'man_page.py'],
    install: true,
    install_dir: [
      get_option('mandir') / 'man1',
      get_option('datadir') / 'bash-completion' / 'completions',
      # Debian's zsh looks in site-functions only below /usr/local.
      get_option('datadir') / 'zsh' / get_option('zsh_folder'),
    ],
  )
endforeach

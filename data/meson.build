install_subdir('samples', install_dir: pkgdatadir)

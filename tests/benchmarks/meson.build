shared_module('stopwatch', 'stopwatch.c', dependencies: gtk_dep, build_by_default: false)

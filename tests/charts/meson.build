library_tests += {'axis': files('test-axis.c'), 'thread-chart': files('test-thread-chart.c')}

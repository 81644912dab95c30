/* A program of hosts runs the one that its argument names. */

#pragma once

#include <string.h>

typedef struct
{
  const char *name;
  void (*run) (void);
} Host;

#define HOST(function)                                                                                                 \
  {                                                                                                                    \
    .name = #function, .run = (function)                                                                               \
  }

/* Returns the exit status. It must not show as a call in a recording. */
__attribute__ ((no_instrument_function)) static inline int
run_named_host (const Host *hosts, size_t n_hosts, int argc, char **argv)
{
  for (size_t i = 0; argc == 2 && i < n_hosts; i++)
    if (strcmp (argv[1], hosts[i].name) == 0)
      {
        hosts[i].run ();
        return 0;
      }
  return 2;
}

/*
 * usage FILE COMMAND…: runs the command, and writes its CPU seconds and its peak resident bytes to FILE.
 * A process starts with its parent's peak, so Python cannot measure one that is smaller than itself.
 */

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double
to_seconds (struct timeval time)
{
  return (double) time.tv_sec + (double) time.tv_usec / 1e6;
}

int
main (int argc, char **argv)
{
  pid_t child = 0;
  int status = 0;
  struct rusage usage;

  if (argc < 3 || posix_spawn (&child, argv[2], NULL, NULL, argv + 2, environ) != 0 ||
      wait4 (child, &status, 0, &usage) != child || status != 0)
    return EXIT_FAILURE;

  FILE *file = fopen (argv[1], "w");

  if (file == NULL)
    return EXIT_FAILURE;
  fprintf (file, "%f %ld\n", to_seconds (usage.ru_utime) + to_seconds (usage.ru_stime), usage.ru_maxrss * 1024);
  return fclose (file) != 0;
}

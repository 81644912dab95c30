/* A program that knows nothing of Ballast. From step 60 on, searching its table takes four times as long. */

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <time.h>

/* Sleeping stands in for work, so that a busy machine gives the same result. */
#define WORK(milliseconds) nanosleep (&(struct timespec){ .tv_nsec = 1000000L * (milliseconds) }, NULL)

static void
search_table (int step)
{
  WORK (step < 60 ? 5 : 20);
}

static void
update_cells (void)
{
  WORK (4);
}

int
main (void)
{
  for (int step = 0; step < 100; step++)
    {
      search_table (step);
      update_cells ();
    }
  puts ("100 steps done");
  return 0;
}

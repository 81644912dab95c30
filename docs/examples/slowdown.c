/* A program that knows nothing of Ballast. From step 600 on, each search finds its table four times as long. */

#include <stdio.h>

static volatile long sink;

static void
search_table (long length)
{
  for (long i = 0; i < length; i++)
    sink += i;
}

static void
update_cells (void)
{
  for (long i = 0; i < 20000; i++)
    sink -= i;
}

int
main (void)
{
  for (int step = 0; step < 1000; step++)
    {
      search_table (step < 600 ? 40000 : 160000);
      update_cells ();
    }
  puts ("1000 steps done");
  return 0;
}

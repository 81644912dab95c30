/* A multigrid solver for Poisson's equation on a strip of the plane, with one strip for each rank. */

#include "grid.h"

#include <mpi.h>
#include <stdio.h>

#define LEVELS 5
#define CYCLES 40

static void
exchange_halo (Grid *grid)
{
  int rank, size;

  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  MPI_Comm_size (MPI_COMM_WORLD, &size);
  for (int side = 0; side < 2; side++)
    {
      int to = (rank + (side ? 1 : size - 1)) % size;
      int from = (rank + (side ? size - 1 : 1)) % size;
      double *edge = &AT (grid->u, side ? grid->n - 2 : 1, 0);
      double *halo = &AT (grid->u, side ? 0 : grid->n - 1, 0);

      MPI_Sendrecv (edge, grid->n, MPI_DOUBLE, to, 0, halo, grid->n, MPI_DOUBLE, from, 0, MPI_COMM_WORLD,
                    MPI_STATUS_IGNORE);
    }
}

static void
smooth (Grid *grid)
{
#pragma omp parallel for
  for (int i = 1; i < grid->n - 1; i++)
    for (int j = 1; j < grid->n - 1; j++)
      {
        double around = neighbours (grid, i, j);

        AT (grid->next, i, j) = 0.2 * AT (grid->u, i, j) + 0.2 * (around + AT (grid->f, i, j));
      }
  swap_buffers (grid);
}

static void
v_cycle (Grid *grid)
{
  exchange_halo (grid);
  smooth (grid);
  if (grid->coarser == NULL)
    return;

  for (int i = 1; i < grid->n / 2; i++)
    restrict_row (grid, i);
  v_cycle (grid->coarser);
  for (int i = 1; i < grid->n - 1; i++)
    correct_row (grid, i);
}

static double
residual_norm (Grid *grid)
{
  double own = 0, all = 0;

  for (int i = 1; i < grid->n - 1; i++)
    for (int j = 1; j < grid->n - 1; j++)
      {
        double error = AT (grid->f, i, j) + neighbours (grid, i, j) - 4 * AT (grid->u, i, j);

        own += error * error;
      }
  MPI_Allreduce (&own, &all, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return all;
}

int
main (int argc, char **argv)
{
  MPI_Init (&argc, &argv);

  Grid *grid = make_grid (2048, LEVELS);

  for (int cycle = 0; cycle < CYCLES; cycle++)
    {
      v_cycle (grid);
      printf ("%d %g\n", cycle, residual_norm (grid));
    }
  return MPI_Finalize ();
}

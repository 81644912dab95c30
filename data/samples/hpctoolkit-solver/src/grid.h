#pragma once

#include <stdlib.h>

typedef struct Grid
{
  int n;
  double *u, *next, *f;
  struct Grid *coarser;
} Grid;

#define AT(values, i, j) (values)[(size_t) (i) * grid->n + (j)]

static inline double
neighbours (const Grid *grid, int i, int j)
{
  double vertical = AT (grid->u, i - 1, j) + AT (grid->u, i + 1, j);

  return vertical + AT (grid->u, i, j - 1) + AT (grid->u, i, j + 1);
}

static inline void
swap_buffers (Grid *grid)
{
  double *old = grid->u;

  grid->u = grid->next;
  grid->next = old;
}

static void
restrict_row (Grid *grid, int i)
{
  for (int j = 1; j < grid->n / 2; j++)
    grid->coarser->f[i * (grid->n / 2) + j] = AT (grid->f, 2 * i, 2 * j) - AT (grid->u, 2 * i, 2 * j);
}

static void
correct_row (Grid *grid, int i)
{
  for (int j = 1; j < grid->n - 1; j++)
    AT (grid->u, i, j) += grid->coarser->u[i / 2 * (grid->n / 2) + j / 2];
}

static Grid *
make_grid (int n, int levels)
{
  Grid *grid = malloc (sizeof (Grid));
  size_t cells = (size_t) n * n;

  *grid = (Grid){ n, calloc (cells, 8), calloc (cells, 8), calloc (cells, 8) };
  for (size_t cell = 0; cell < cells; cell++)
    grid->f[cell] = 1.0 / (1 + cell % n);
  if (levels > 1)
    grid->coarser = make_grid (n / 2, levels - 1);
  return grid;
}

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A linear scale that begins and ends on round ticks. */
typedef struct
{
  double first_tick;
  double step;
  guint n_steps;
} BallastAxis;

/* The least of 1, 2 or 5 times a power of ten that is at least @at_least. */
double ballast_round_step (double at_least);

/* Covers @low to @high in about @max_steps steps, none of them less than @min_step. */
void ballast_axis_init (BallastAxis *self, double low, double high, guint max_steps, double min_step);
double ballast_axis_get_tick (const BallastAxis *self, guint tick);
char *ballast_axis_dup_label (const BallastAxis *self, guint tick);

/* 0 at the first tick, 1 at the last. */
double ballast_axis_get_fraction (const BallastAxis *self, double value);

G_END_DECLS

#pragma once

#include "support/testing.h"

/* Gives a rank's seconds in solve, in write and in MPI_Wait. With 0, the rank never ran that procedure. */
typedef void (*TestingCostFunc) (guint rank, double *seconds);

BallastTrial *testing_trial_from_costs (guint n_ranks, TestingCostFunc get_costs);

/* A trial's default metric on each thread. These take the reference that they are given. */
BallastThreadMatrix *testing_make_matrix (BallastTrial *trial, guint max_procedures);
BallastLineup *testing_make_lineup (BallastTrial *trial, BallastFold fold, BallastLineupOrder order);

/* Such as "0 1 5". Takes the array. */
void testing_assert_threads (GArray *threads, const char *expected);

#include "support/testing-runs.h"

#include <math.h>

BallastTrial *
testing_trial_from_costs (guint n_ranks, TestingCostFunc get_costs)
{
  static const char *const names[] = { "solve", "write", "MPI_Wait()" };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint rank = 0; rank < n_ranks; rank++)
    {
      double seconds[G_N_ELEMENTS (names)] = { 0 };
      gint64 total = 0;
      guint n_calls = 0;

      get_costs (rank, seconds);
      g_string_append (text, rank > 0 ? "--\n" : "");
      for (guint i = 0; i < G_N_ELEMENTS (names); i++)
        if (seconds[i] > 0)
          {
            gint64 cost = llround (seconds[i] * 1e3) * 1000;

            g_string_append_printf (text, "%s 1 0 %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n", names[i], cost, cost);
            total += cost;
            n_calls++;
          }
      g_string_append_printf (text, "main 1 %u 0 %" G_GINT64_FORMAT "\n", n_calls, total);
    }
  return testing_trial_from_timers (text->str);
}

BallastThreadMatrix *
testing_make_matrix (BallastTrial *trial, guint max_procedures)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastRules) rules = ballast_rules_new ();
  g_autoptr (BallastAnalysis) analysis =
      ballast_analysis_new (trial, ballast_trial_get_default_metric (trial), rules, NULL, &error);

  g_assert_no_error (error);
  g_object_unref (trial);

  BallastThreadMatrix *matrix = ballast_thread_matrix_new (analysis, max_procedures, NULL, &error);

  g_assert_no_error (error);
  return matrix;
}

BallastLineup *
testing_make_lineup (BallastTrial *trial, BallastFold fold, BallastLineupOrder order)
{
  g_autoptr (BallastThreadMatrix) matrix = testing_make_matrix (trial, BALLAST_DEFAULT_N_PROCEDURES);
  g_autoptr (BallastThreadGroups) groups = ballast_thread_groups_new (matrix, NULL, NULL);

  return ballast_lineup_new (matrix, groups, fold, order, BALLAST_NONE);
}

void
testing_assert_threads (GArray *threads, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < threads->len; i++)
    g_string_append_printf (text, i > 0 ? " %u" : "%u", g_array_index (threads, guint, i));
  g_array_unref (threads);
  g_assert_cmpstr (text->str, ==, expected);
}

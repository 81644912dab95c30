#include "formats/hpctoolkit/ballast-hpc-total-private.h"

#include "model/ballast-arrays-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* hpcprof drops scopes that cost next to nothing. */
#define TOLERANCE 1e-3

/* A part that is lost shows in any metric that it had. */
#define MAX_METRICS_CHECKED 16

static const BallastMetric *
find_short_metric (BallastTrial *trial, const GArray *top_slots)
{
  guint n_checked = 0;

  for (guint i = 0; i < trial->metrics->len && n_checked < MAX_METRICS_CHECKED; i++)
    {
      const BallastMetric *metric = trial->metrics->pdata[i];
      double total = ballast_trial_get_sum (trial, trial->total_slot, ballast_column_inclusive (i));
      double sum = 0;

      if (metric->combine != BALLAST_COMBINE_SUM || total == 0)
        continue;

      n_checked++;
      for (guint j = 0; j < top_slots->len; j++)
        sum += ballast_trial_get_sum (trial, ballast_index_at (top_slots, j), ballast_column_inclusive (i));
      if (fabs (sum - total) > TOLERANCE * fabs (total))
        return metric;
    }
  return NULL;
}

void
ballast_hpc_set_values (BallastTrialBuilder *builder, BallastValues *values, guint total_slot, gboolean lacks_threads)
{
  BallastTrial *trial = ballast_trial_builder_peek (builder);
  g_autoptr (GArray) top_slots = ballast_index_array_new ();

  ballast_trial_builder_set_values (builder, values, lacks_threads);
  ballast_trial_builder_set_total (builder, total_slot);
  ballast_trial_builder_set_has_calls (builder, FALSE);

  for (guint scope = BALLAST_N_ACCOUNTS; scope < trial->scopes.length; scope++)
    if (trial->scopes.at[scope].parent == BALLAST_ACCOUNT_TREE)
      ballast_index_array_add (top_slots, trial->scopes.at[scope].slot);

  const BallastMetric *metric = top_slots->len > 0 ? find_short_metric (trial, top_slots) : NULL;

  if (trial->scopes.length == BALLAST_N_ACCOUNTS)
    ballast_trial_builder_add_notice (builder, "%s", _ ("The database holds no procedures."));
  else if (metric != NULL)
    ballast_trial_builder_add_notice (
        builder, _ ("The top-level rows do not add up to the total of %s. A part of the tree may be lost."),
        metric->name);
}

#include "reports/ballast-leads-private.h"

#include "model/ballast-trial-private.h"
#include "views/ballast-hot-rows-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

void
ballast_lead_clear (BallastLead *self)
{
  g_clear_pointer (&self->text, g_free);
}

static char *
format (BallastAnalysis *analysis, double value, BallastScale scale)
{
  return ballast_format_value (
      ballast_trial_get_metric (ballast_analysis_get_trial (analysis), ballast_analysis_get_metric (analysis)), value,
      scale);
}

/* A drift's saving is over time, and serial work has no spread among the threads that do it. */
static GHashTable *
list_uneven_symbols (BallastAnalysis *analysis)
{
  GHashTable *symbols = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < ballast_analysis_get_n_findings (analysis); i++)
    {
      BallastFinding *finding = ballast_analysis_get_finding (analysis, i);

      if (ballast_finding_get_saving (finding) > 0 && ballast_finding_get_cv (finding) > 0 &&
          ballast_finding_get_context (finding, NULL) == BALLAST_NONE)
        g_hash_table_add (symbols, GUINT_TO_POINTER (ballast_finding_get_symbol (finding)));
    }
  return symbols;
}

BallastLead
ballast_find_worst_imbalance (BallastAnalysis *analysis, BallastScale scale)
{
  BallastTrial *trial = ballast_analysis_get_trial (analysis);
  g_autoptr (GHashTable) uneven = list_uneven_symbols (analysis);
  guint n_left = g_hash_table_size (uneven);
  BallastFacts worst = { BALLAST_NONE };

  for (guint procedure = 0; n_left > 0 && procedure < ballast_analysis_get_n_procedures (analysis); procedure++)
    {
      BallastFacts facts;

      ballast_analysis_get_facts (analysis, procedure, &facts);
      if (!g_hash_table_contains (uneven, GUINT_TO_POINTER (facts.symbol)))
        continue;
      n_left--;
      if (facts.activity == BALLAST_ACTIVITY_WORK && facts.max - facts.mean > worst.max - worst.mean)
        worst = facts;
    }

  BallastLead lead = { _ ("Worst imbalance"), NULL, worst.symbol };

  if (worst.symbol == BALLAST_NONE)
    return lead;

  const char *name = ballast_trial_get_symbol_name (trial, worst.symbol);
  g_autofree char *max = format (analysis, worst.max, scale);
  g_autofree char *mean = format (analysis, worst.mean, scale);
  g_autofree char *thread =
      worst.worst_thread != BALLAST_NONE ? ballast_trial_dup_thread_label (trial, worst.worst_thread) : NULL;

  lead.text = thread != NULL
                  /* Translators: a procedure, a thread such as "rank 3", and two costs. */
                  ? g_strdup_printf (_ ("%1$s on %2$s: %3$s, against a mean of %4$s"), name, thread, max, mean)
                  : g_strdup_printf (_ ("%1$s: up to %2$s, against a mean of %3$s"), name, max, mean);
  return lead;
}

static gboolean
has_lines (BallastTrial *trial)
{
  for (guint scope = 0; scope < trial->scopes.length; scope++)
    if (trial->scopes.at[scope].kind == BALLAST_KIND_LINE)
      return TRUE;
  return FALSE;
}

BallastLead
ballast_find_hottest_line (BallastAnalysis *analysis)
{
  BallastTrial *trial = ballast_analysis_get_trial (analysis);
  BallastMeasure sum = { ballast_analysis_get_metric (analysis), BALLAST_STATISTIC_SUM };
  g_autoptr (BallastView) flat = has_lines (trial) ? ballast_view_new (trial, BALLAST_VIEW_FLAT, NULL) : NULL;
  double cost = NAN;
  guint row = flat != NULL ? ballast_view_find_hottest_line (flat, &sum, &cost) : BALLAST_NONE;
  BallastLead lead = { _ ("Hottest line"), NULL, row != BALLAST_NONE ? ballast_view_get_procedure (flat, row) : row };

  if (lead.symbol == BALLAST_NONE)
    return lead;

  double share_of_row = ballast_view_get_share (flat, row, BALLAST_QUANTITY_EXCLUSIVE, &sum);
  g_autofree char *share =
      ballast_format_share (share_of_row * cost / ballast_view_get_value (flat, row, BALLAST_QUANTITY_EXCLUSIVE, &sum));

  if (*share != '\0')
    /* Translators: a file and line, a percentage, and a procedure. */
    lead.text = g_strdup_printf (_ ("%1$s, with %2$s of the total, in %3$s"), ballast_view_get_name (flat, row), share,
                                 ballast_trial_get_symbol_name (trial, lead.symbol));
  return lead;
}

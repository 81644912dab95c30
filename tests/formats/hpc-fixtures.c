#include "formats/hpc-fixtures.h"

#include "model/ballast-arrays-private.h"

#include <glib/gstdio.h>

void
hpc_write_experiment (const char *tables, const char *scopes)
{
  const char *section = strstr (scopes, "<LM ") != NULL ? "SecFlatProfile" : "SecCallPathProfile";
  g_autofree char *text =
      g_strdup_printf ("<?xml version='1.0'?>\n<HPCToolkitExperiment version='2.2'><Header n='test'/>\n"
                       "<%s><SecHeader>%s</SecHeader>\n<%sData>%s</%sData></%s></HPCToolkitExperiment>",
                       section, tables, section, scopes, section, section);

  fixture_write ("db/experiment.xml", text);
}

BallastTrial *
hpc_open_experiment (const char *tables, const char *scopes)
{
  hpc_write_experiment (tables, scopes);
  return fixture_open ("db");
}

GBytes *
hpc_read_file (const char *name)
{
  g_autofree char *path = testing_scratch_path (name);

  return testing_read_file (path);
}

void
hpc_remove_file (const char *name)
{
  g_autofree char *path = testing_scratch_path (name);

  g_assert_no_errno (g_remove (path));
}

guint
hpc_find_metric (BallastTrial *trial, const char *name)
{
  for (guint i = 0; i < ballast_trial_get_n_metrics (trial); i++)
    if (g_str_equal (ballast_metric_get_name (ballast_trial_get_metric (trial, i)), name))
      return i;
  g_error ("No metric “%s”", name);
}

BallastMetric *
hpc_get_metric (BallastTrial *trial, const char *name)
{
  return ballast_trial_get_metric (trial, hpc_find_metric (trial, name));
}

static char *
sort_lines (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  qsort (lines, g_strv_length (lines), sizeof *lines, ballast_compare_texts);
  return g_strjoinv ("\n", lines);
}

void
hpc_assert_view (BallastTrial *trial, BallastViewKind kind, const char *metric, BallastStatistic statistic,
                 const char *expected)
{
  gboolean is_flat = kind == BALLAST_VIEW_FLAT;
  g_autofree char *text =
      testing_dump_view (trial, kind, &(BallastMeasure){ hpc_find_metric (trial, metric), statistic }, is_flat);
  g_autofree char *found = is_flat ? sort_lines (text) : g_strdup (text);
  g_autofree char *wanted = is_flat ? sort_lines (expected) : g_strdup (expected);

  if (!g_str_equal (found, wanted))
    g_error ("Expected of %s:\n%sFound:\n%s", metric, expected, text);
}

void
hpc_assert_threads (BallastTrial *trial, const char *expected)
{
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < ballast_trial_get_n_threads (trial); i++)
    {
      g_autofree char *label = ballast_trial_dup_thread_label (trial, i);

      g_string_append_printf (labels, "%s%s", i > 0 ? "; " : "", label);
    }
  g_assert_cmpstr (labels->str, ==, expected);
}

guint
hpc_get_call_line (BallastView *view, guint row)
{
  guint line = 0;

  g_assert_nonnull (ballast_view_get_call_site (view, row, &line));
  return line;
}

gboolean
hpc_has_notice (BallastTrial *trial, const char *words)
{
  g_autofree char *notices = g_strjoinv ("\n", (char **) ballast_trial_get_notices (trial));

  return strstr (notices, words) != NULL;
}

void
hpc_visit_everything (BallastTrial *trial)
{
  for (guint metric = 0; metric < ballast_trial_get_n_metrics (trial) && !hpc_has_notice (trial, "no procedures");
       metric++)
    for (BallastStatistic statistic = 0; statistic <= BALLAST_STATISTIC_THREAD; statistic++)
      g_free (testing_dump_view (trial, statistic % 2 ? BALLAST_VIEW_FLAT : BALLAST_VIEW_TOP_DOWN,
                                 &(BallastMeasure){ metric, statistic }, 0));
}

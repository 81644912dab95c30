#include "app/ballast-details-facts.h"

#include <glib/gi18n.h>

#include "app/ballast-list-rows.h"

static void
add_fact (GtkBox *box, const char *title, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  if (*text == '\0')
    return;

  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "css-classes",
                                     (const char *[]){ "caption", "dim-label", NULL }, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", valid, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                     PANGO_WRAP_WORD_CHAR, "selectable", TRUE, "can-focus", FALSE, "margin-bottom", 12,
                                     NULL));
}

/* A count of 0 is left out. */
static void
add_count (GtkBox *box, const char *title, guint count)
{
  g_autofree char *text = ballast_format_count (count, BALLAST_SCALE_UNSCALED);

  add_fact (box, title, count > 0 ? text : "");
}

guint
ballast_count_gpu_streams (BallastTrial *trial)
{
  guint n_streams = 0;

  for (guint i = 0; i < ballast_trial_get_n_listed_threads (trial); i++)
    n_streams += ballast_trial_get_thread_kind (trial, i) == BALLAST_THREAD_GPU;
  return n_streams;
}

static void
add_threads (GtkBox *box, BallastTrial *trial)
{
  guint n_streams = ballast_count_gpu_streams (trial);

  if (ballast_trial_get_n_threads (trial) == 0)
    add_fact (box, _ ("Threads"), _ ("The profile does not say how many"));
  add_count (box, _ ("Threads"), ballast_trial_get_n_threads (trial) - n_streams);
  add_count (box, _ ("GPU Streams"), n_streams);
}

static void
add_metrics (GtkBox *box, BallastTrial *trial)
{
  gboolean has_mean =
      ballast_trial_has_statistic (trial, ballast_trial_get_default_metric (trial), BALLAST_STATISTIC_MEAN);
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_empty = 0;

  for (guint i = 0; i < ballast_trial_get_n_metrics (trial); i++)
    {
      BallastMetric *metric = ballast_trial_get_metric (trial, i);
      BallastMeasure measure = { i, has_mean ? BALLAST_STATISTIC_MEAN : BALLAST_STATISTIC_SUM, 0 };
      g_autofree char *total =
          ballast_format_value (metric, ballast_trial_get_total (trial, &measure), BALLAST_SCALE_AUTO);

      if (ballast_trial_is_metric_empty (trial, i))
        n_empty++;
      else
        g_string_append_printf (text, "%s%s%s%s", text->len > 0 ? "\n" : "", ballast_metric_get_name (metric),
                                *total != '\0' ? ": " : "", total);
    }
  add_fact (box,
            has_mean ? _ ("Metrics, with the mean total of a thread") : _ ("Metrics, with the total of all threads"),
            text->str);
  add_count (box, _ ("Metrics in which nothing was measured"), n_empty);
}

void
ballast_show_facts (GtkBox *box, BallastTrialLens *lens)
{
  BallastTrial *trial = ballast_trial_state_get_trial (ballast_trial_lens_get_state (lens));
  g_autofree char *location = g_filename_display_name (ballast_trial_get_path (trial));
  g_auto (GStrv) notices = ballast_trial_lens_dup_notices (lens);
  g_autofree char *all_notices = g_strjoinv ("\n\n", notices);

  ballast_empty_box (box);
  add_fact (box, _ ("Profile"), ballast_trial_get_name (trial));
  add_fact (box, _ ("Location"), location);
  add_fact (box, _ ("Format"), ballast_trial_get_format_title (trial));
  add_threads (box, trial);
  add_count (box, _ ("Procedures"),
             ballast_trial_count_procedures (ballast_trial_state_get_base_trial (ballast_trial_lens_get_state (lens))));
  add_fact (box, _ ("Notices"), all_notices);
  add_metrics (box, trial);
}

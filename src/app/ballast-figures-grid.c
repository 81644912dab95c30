#include "app/ballast-figures-grid.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkGrid *grid;
  BallastTrialState *state;
  BallastView *view;
  guint row;
  GString *gaps;
  gboolean *is_waiting;
} Filler;

static void
attach_title (const Filler *filler, const char *title, int x, int y)
{
  gtk_grid_attach (filler->grid,
                   g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", x == 0 ? 0.0 : 1.0, "hexpand", TRUE,
                                 "css-classes", (const char *[]){ "dim-label", NULL }, NULL),
                   x, y, 1, 1);
}

static void
attach_figure (const Filler *filler, BallastQuantity quantity, BallastStatistic statistic, int x, int y)
{
  BallastMeasure measure = { ballast_trial_state_get_measure (filler->state)->metric, statistic, 0 };
  guint mark = ballast_view_begin_haste (filler->view, BALLAST_PANE_PATIENCE_MS);
  g_autofree char *text = ballast_trial_state_format (
      filler->state, quantity, ballast_view_get_value (filler->view, filler->row, quantity, &measure));
  g_autofree char *explanation = ballast_view_explain_value (filler->view, filler->row, quantity, &measure);

  if (!ballast_view_end_haste (filler->view, mark))
    {
      *filler->is_waiting = TRUE;
      gtk_grid_attach (filler->grid, g_object_new (GTK_TYPE_LABEL, "label", "…", "xalign", 1.0, NULL), x, y, 1, 1);
      return;
    }

  if (*text == '\0' && strstr (filler->gaps->str, explanation) == NULL)
    g_string_append_printf (filler->gaps, "%s%s", filler->gaps->len > 0 ? "\n" : "", explanation);
  gtk_grid_attach (filler->grid,
                   g_object_new (GTK_TYPE_LABEL, "label", *text != '\0' ? text : "–", "xalign", 1.0, "tooltip-text",
                                 explanation, NULL),
                   x, y, 1, 1);
}

static void
fill_with_statistics (const Filler *filler, BallastQuantity last)
{
  static const struct
  {
    BallastStatistic statistic;
    const char *title;
  } lines[] = {
    { BALLAST_STATISTIC_MAX, N_ ("Maximum") }, { BALLAST_STATISTIC_MEAN, N_ ("Mean") },
    { BALLAST_STATISTIC_MIN, N_ ("Minimum") }, { BALLAST_STATISTIC_STDDEV, N_ ("Deviation") },
    { BALLAST_STATISTIC_SUM, N_ ("Sum") },
  };

  BallastTrial *trial = ballast_trial_state_get_trial (filler->state);
  guint metric = ballast_trial_state_get_measure (filler->state)->metric;
  gboolean adds_up = ballast_metric_adds_up (ballast_trial_get_metric (trial, metric));
  int y = 0;

  for (int quantity = 0; quantity <= (int) last; quantity++)
    attach_title (filler, ballast_quantity_get_title (quantity), quantity + 1, y);
  for (guint line = 0; line < G_N_ELEMENTS (lines); line++)
    {
      BallastStatistic statistic = lines[line].statistic;

      if (!ballast_trial_has_statistic (trial, metric, statistic))
        continue;

      /* A ratio or an extreme over all threads is no sum. */
      attach_title (filler, statistic == BALLAST_STATISTIC_SUM && !adds_up ? _ ("All threads") : _ (lines[line].title),
                    0, ++y);
      for (int quantity = 0; quantity <= (int) last; quantity++)
        attach_figure (filler, quantity, statistic, quantity + 1, y);
    }
}

static void
fill_with_quantities (const Filler *filler, BallastQuantity last)
{
  for (int quantity = 0; quantity <= (int) last; quantity++)
    {
      attach_title (filler, ballast_quantity_get_title (quantity), 0, quantity);
      attach_figure (filler, quantity, BALLAST_STATISTIC_SUM, 1, quantity);
    }
}

char *
ballast_fill_figures_grid (GtkGrid *grid, BallastTrialState *state, BallastView *view, guint row, gboolean *is_waiting)
{
  BallastTrial *trial = ballast_trial_state_get_trial (state);
  gboolean has_calls = ballast_trial_has_calls (trial);
  Filler filler = { grid, state, view, row, g_string_new (NULL), is_waiting };
  GtkWidget *child = NULL;

  *is_waiting = FALSE;
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (grid))) != NULL)
    gtk_grid_remove (grid, child);

  if (view != NULL && ballast_trial_get_n_threads (trial) != 1)
    fill_with_statistics (&filler, has_calls ? BALLAST_QUANTITY_CALLS : BALLAST_QUANTITY_EXCLUSIVE);
  else if (view != NULL)
    fill_with_quantities (&filler, has_calls ? BALLAST_QUANTITY_PER_CALL : BALLAST_QUANTITY_EXCLUSIVE);
  return g_string_free (filler.gaps, FALSE);
}

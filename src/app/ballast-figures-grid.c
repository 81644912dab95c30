#include "app/ballast-figures-grid.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkGrid *grid;
  BallastTrialState *state;
  BallastView *view;
  guint row;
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
  g_autofree char *text = ballast_trial_state_format (
      filler->state, quantity, ballast_view_get_value (filler->view, filler->row, quantity, &measure));
  g_autofree char *explanation = ballast_view_explain_value (filler->view, filler->row, quantity, &measure);

  gtk_grid_attach (filler->grid,
                   g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 1.0, "tooltip-text", explanation, NULL), x, y,
                   1, 1);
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

  for (int quantity = 0; quantity <= (int) last; quantity++)
    attach_title (filler, ballast_quantity_get_title (quantity), quantity + 1, 0);
  for (int line = 0; line < (int) G_N_ELEMENTS (lines); line++)
    {
      attach_title (filler, _ (lines[line].title), 0, line + 1);
      for (int quantity = 0; quantity <= (int) last; quantity++)
        attach_figure (filler, quantity, lines[line].statistic, quantity + 1, line + 1);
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

void
ballast_fill_figures_grid (GtkGrid *grid, BallastTrialState *state)
{
  BallastTrial *trial = ballast_trial_state_get_trial (state);
  gboolean has_calls = ballast_trial_has_calls (trial);
  Filler filler = { grid, state };
  GtkWidget *child = NULL;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (grid))) != NULL)
    gtk_grid_remove (grid, child);

  filler.view = ballast_trial_state_get_selection (state, &filler.row);
  if (filler.view == NULL)
    return;
  if (ballast_trial_get_n_threads (trial) > 1)
    fill_with_statistics (&filler, has_calls ? BALLAST_QUANTITY_CALLS : BALLAST_QUANTITY_EXCLUSIVE);
  else
    fill_with_quantities (&filler, has_calls ? BALLAST_QUANTITY_PER_CALL : BALLAST_QUANTITY_EXCLUSIVE);
}

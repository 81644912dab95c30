#include "app/ballast-column-memory.h"

#include "app/ballast-settings.h"

#define KEY "chosen-columns"

enum
{
  MAX_CHOICES = 200,
  /* So that a drag stores its width only now and then. */
  WIDTH_STEP = 10,
  MAX_NAMES_PERCENT = 60,
};

static guint
find_metric (BallastTrial *trial, const char *name)
{
  for (guint i = 0; i < ballast_trial_get_n_metrics (trial); i++)
    if (g_str_equal (name, ballast_metric_get_name (ballast_trial_get_metric (trial, i))))
      return i;
  return BALLAST_NONE;
}

/* Stores the choice for @metric before the others or, for %BALLAST_NONE, drops those for all metrics of @trial. */
static void
store (BallastTrial *trial, guint metric, BallastSides sides)
{
  g_autoptr (GVariant) old = g_settings_get_value (ballast_get_settings (), KEY);
  GVariantBuilder choices = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(su)"));

  if (metric != BALLAST_NONE)
    g_variant_builder_add (&choices, "(su)", ballast_metric_get_name (ballast_trial_get_metric (trial, metric)), sides);
  for (gsize i = 0; i < MIN (g_variant_n_children (old), MAX_CHOICES); i++)
    {
      const char *name = NULL;
      guint its_sides = 0;

      g_variant_get_child (old, i, "(&su)", &name, &its_sides);

      guint found = find_metric (trial, name);

      if (found == BALLAST_NONE || (metric != BALLAST_NONE && found != metric))
        g_variant_builder_add (&choices, "(su)", name, its_sides);
    }
  g_settings_set_value (ballast_get_settings (), KEY, g_variant_builder_end (&choices));
}

void
ballast_choose_sides (BallastTrialState *state, guint metric, BallastSides sides)
{
  store (ballast_trial_state_get_trial (state), metric, sides);
  ballast_trial_state_set_sides (state, metric, sides);
}

void
ballast_recall_columns (BallastTrialState *state)
{
  g_autoptr (GVariant) choices = g_settings_get_value (ballast_get_settings (), KEY);
  BallastTrial *trial = ballast_trial_state_get_trial (state);

  for (gsize i = 0; i < g_variant_n_children (choices); i++)
    {
      const char *name = NULL;
      guint sides = 0;

      g_variant_get_child (choices, i, "(&su)", &name, &sides);

      guint metric = find_metric (trial, name);

      if (metric != BALLAST_NONE)
        ballast_trial_state_set_sides (state, metric, sides & BALLAST_SIDES_BOTH);
    }
}

void
ballast_forget_columns (BallastTrialState *state)
{
  store (ballast_trial_state_get_trial (state), BALLAST_NONE, BALLAST_SIDES_NONE);
  g_settings_reset (ballast_get_settings (), "names-width");
  ballast_trial_state_reset_columns (state);
}

static void
names_dragged (GtkColumnViewColumn *names, GParamSpec *pspec, gpointer data)
{
  int least = GPOINTER_TO_INT (data);
  int width = gtk_column_view_column_get_fixed_width (names);
  int stored = MAX (width - width % WIDTH_STEP, least);

  if (width == least)
    return;

  gtk_column_view_column_set_fixed_width (names, least);
  if (stored != g_settings_get_int (ballast_get_settings (), "names-width"))
    g_settings_set_int (ballast_get_settings (), "names-width", stored);
}

void
ballast_remember_names_width (GtkColumnViewColumn *names)
{
  g_signal_connect (names, "notify::fixed-width", G_CALLBACK (names_dragged),
                    GINT_TO_POINTER (gtk_column_view_column_get_fixed_width (names)));
}

int
ballast_recall_names_width (int table_width)
{
  int width = g_settings_get_int (ballast_get_settings (), "names-width");

  return MIN (width, table_width * MAX_NAMES_PERCENT / 100);
}

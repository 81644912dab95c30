#include "app/ballast-pack-metric-list.h"

#include <glib/gi18n.h>

#include "app/ballast-labels.h"

enum
{
  MAX_HEIGHT = 220,
};

struct _BallastPackMetricList
{
  AdwBin parent_instance;

  BallastTrial *trial;
  GtkStringList *names;
  guint8 *is_left_out; /* by metric */
  gboolean is_binding;
};

G_DEFINE_FINAL_TYPE (BallastPackMetricList, ballast_pack_metric_list, ADW_TYPE_BIN)

static guint changed_signal;

static void
toggled (GtkCheckButton *button, GtkListItem *item)
{
  GtkWidget *list = gtk_widget_get_ancestor (GTK_WIDGET (button), BALLAST_TYPE_PACK_METRIC_LIST);
  BallastPackMetricList *self = BALLAST_PACK_METRIC_LIST (list);

  if (self == NULL || self->is_binding)
    return;
  self->is_left_out[gtk_list_item_get_position (item)] = !gtk_check_button_get_active (button);
  g_signal_emit (self, changed_signal, 0);
}

static void
set_up_row (BallastPackMetricList *self, GtkListItem *item)
{
  GtkWidget *button = gtk_check_button_new ();

  gtk_check_button_set_child (GTK_CHECK_BUTTON (button),
                              g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  ballast_name_row_after (gtk_check_button_get_child (GTK_CHECK_BUTTON (button)));
  gtk_list_item_set_child (item, button);
  gtk_list_item_set_activatable (item, FALSE);
  g_signal_connect (button, "toggled", G_CALLBACK (toggled), item);
}

static void
bind_row (BallastPackMetricList *self, GtkListItem *item)
{
  GtkCheckButton *button = GTK_CHECK_BUTTON (gtk_list_item_get_child (item));
  guint metric = gtk_list_item_get_position (item);
  const char *name = gtk_string_object_get_string (gtk_list_item_get_item (item));
  g_autoptr (GError) reason = NULL;
  gboolean fits = ballast_pack_check_metric (self->trial, metric, &reason);
  /* Translators: %s is the name of a metric that cannot be packed. */
  g_autofree char *text = fits ? g_strdup (name) : g_strdup_printf (_ ("%s (does not add up)"), name);

  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (button)), text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_widget_set_tooltip_text (GTK_WIDGET (button), fits ? NULL : reason->message);
  gtk_widget_set_sensitive (GTK_WIDGET (button), fits);
  self->is_binding = TRUE;
  gtk_check_button_set_active (button, fits && !self->is_left_out[metric]);
  self->is_binding = FALSE;
}

static void
refill (BallastPackMetricList *self)
{
  g_autofree const char **names = g_new0 (const char *, ballast_trial_get_n_metrics (self->trial) + 1);

  for (guint i = 0; i < ballast_trial_get_n_metrics (self->trial); i++)
    names[i] = ballast_metric_get_name (ballast_trial_get_metric (self->trial, i));
  gtk_string_list_splice (self->names, 0, g_list_model_get_n_items (G_LIST_MODEL (self->names)), names);
}

void
ballast_pack_metric_list_set_trial (BallastPackMetricList *self, BallastTrial *trial)
{
  if (self->trial == NULL)
    self->is_left_out = g_new0 (guint8, ballast_trial_get_n_metrics (trial) + 1);
  if (g_set_object (&self->trial, trial))
    refill (self);
}

void
ballast_pack_metric_list_check_all (BallastPackMetricList *self, gboolean is_checked)
{
  memset (self->is_left_out, !is_checked, ballast_trial_get_n_metrics (self->trial));
  refill (self);
  g_signal_emit (self, changed_signal, 0);
}

GArray *
ballast_pack_metric_list_dup_chosen (BallastPackMetricList *self, gboolean *are_all)
{
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (guint));

  *are_all = TRUE;
  for (guint i = 0; i < ballast_trial_get_n_metrics (self->trial); i++)
    if (ballast_pack_check_metric (self->trial, i, NULL))
      {
        g_array_append_vals (chosen, &i, !self->is_left_out[i]);
        *are_all &= !self->is_left_out[i];
      }
  return chosen;
}

static void
ballast_pack_metric_list_finalize (GObject *object)
{
  BallastPackMetricList *self = BALLAST_PACK_METRIC_LIST (object);

  g_clear_object (&self->trial);
  g_free (self->is_left_out);

  G_OBJECT_CLASS (ballast_pack_metric_list_parent_class)->finalize (object);
}

static void
ballast_pack_metric_list_class_init (BallastPackMetricListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_pack_metric_list_finalize;
  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_pack_metric_list_init (BallastPackMetricList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_row), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_row), self);
  self->names = gtk_string_list_new (NULL);

  GtkWidget *list =
      gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->names))), factory);

  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Metrics to pack"), -1);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                                   GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                                   "max-content-height", MAX_HEIGHT, "overlay-scrolling", FALSE, NULL));
}

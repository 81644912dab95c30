#include "app/ballast-axis-chooser.h"

#include <glib/gi18n.h>

#include "app/ballast-menus.h"
#include "views/ballast-namesakes-private.h"
#include "app/ballast-text-table.h"

struct _BallastAxisChooser
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkMenuButton *procedure_button;
  GtkMenuButton *value_button;
  GtkSearchEntry *search;
  AdwBin *table_bin;
  GMenu *quantities_menu;
  GMenu *metrics_menu;

  BallastThreadMaps *maps;
  guint axis;
  GSimpleActionGroup *actions;
  /* These are of the list as it was last opened. Its first entry is the total, and the symbols follow. */
  BallastTextTable *table;
  GArray *symbols;
};

G_DEFINE_FINAL_TYPE (BallastAxisChooser, ballast_axis_chooser, GTK_TYPE_BOX)

static guint chosen_signal;

static BallastTrial *
get_trial (BallastAxisChooser *self)
{
  return ballast_trial_state_get_trial_of_all_threads (ballast_thread_maps_get_state (self->maps));
}

static BallastAxisChoice
get_choice (BallastAxisChooser *self)
{
  return ballast_thread_maps_get_axis (self->maps, self->axis, NULL);
}

static guint
get_tab_metric (BallastAxisChooser *self)
{
  return ballast_trial_state_get_measure (ballast_thread_maps_get_state (self->maps))->metric;
}

static void
choose (BallastAxisChooser *self, BallastAxisChoice choice)
{
  BallastMapOptions options = *ballast_thread_maps_get_options (self->maps);

  choice.is_set = TRUE;
  options.axes[self->axis] = choice;
  ballast_thread_maps_set_options (self->maps, &options);
  g_signal_emit (self, chosen_signal, 0);
}

static void
change_quantity (GSimpleAction *action, GVariant *quantity, gpointer self)
{
  BallastAxisChoice choice = get_choice (self);

  choice.quantity = g_variant_get_uint32 (quantity);
  choose (self, choice);
}

/* An axis with the tab's metric goes on following that. */
static void
change_metric (GSimpleAction *action, GVariant *metric, gpointer self)
{
  BallastAxisChoice choice = get_choice (self);

  choice.metric = g_variant_get_uint32 (metric) != get_tab_metric (self) ? g_variant_get_uint32 (metric) : BALLAST_NONE;
  choose (self, choice);
}

static guint
get_symbol (BallastAxisChooser *self, guint entry)
{
  return entry > 0 ? g_array_index (self->symbols, guint, entry - 1) : BALLAST_NONE;
}

static const char *
name_symbol (BallastAxisChooser *self, guint symbol)
{
  return symbol != BALLAST_NONE ? ballast_trial_get_symbol_name (get_trial (self), symbol) : _ ("Each thread’s total");
}

static char *
dup_text (gpointer self, guint entry, guint column)
{
  guint symbol = get_symbol (self, entry);

  if (column == 0)
    return g_strdup (name_symbol (self, symbol));

  const char *file = symbol != BALLAST_NONE ? ballast_trial_get_symbol_file (get_trial (self), symbol) : NULL;
  g_autofree char *base = file != NULL && *file != '\0' ? g_path_get_basename (file) : NULL;

  return base != NULL ? ballast_format_location (base, ballast_trial_get_symbol_line (get_trial (self), symbol))
                      : g_strdup ("");
}

static void
entry_activated (BallastAxisChooser *self, guint entry)
{
  BallastAxisChoice choice = get_choice (self);

  if (entry == BALLAST_NONE)
    return;

  choice.symbol = get_symbol (self, entry);
  gtk_menu_button_popdown (self->procedure_button);
  choose (self, choice);
}

static void
table_clicked (BallastAxisChooser *self, int n_presses, double x, double y)
{
  entry_activated (self, ballast_table_pick (BALLAST_TABLE (self->table), x, y));
}

static void
search_changed (BallastAxisChooser *self)
{
  if (self->table == NULL)
    return;

  BallastIndexList *list = ballast_text_table_get_list (self->table);

  ballast_text_table_search (self->table, gtk_editable_get_text (GTK_EDITABLE (self->search)));
  ballast_index_list_select (list, ballast_index_list_get (list, 0));
}

/* The entry announces a change only after a pause in the typing. */
static void
search_activated (BallastAxisChooser *self)
{
  search_changed (self);
  entry_activated (self, ballast_index_list_get_selected (ballast_text_table_get_list (self->table)));
}

static void
list_procedures (GtkMenuButton *button, gpointer user_data)
{
  static const BallastTextColumn columns[] = {
    { "procedure", N_ ("Procedure"), N_ ("At first, the greatest exclusive cost is at the top"), BALLAST_COLUMN_TEXT },
    { "source", N_ ("Source"), N_ ("Where the procedure begins, if the profile says"), BALLAST_COLUMN_TEXT },
  };
  static const BallastTextSource source = { columns, G_N_ELEMENTS (columns), dup_text };
  BallastAxisChooser *self = user_data;
  GArray *symbols = ballast_thread_maps_get_procedures (self->maps);
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  self->table = g_object_new (BALLAST_TYPE_TEXT_TABLE, NULL);
  adw_bin_set_child (self->table_bin, GTK_WIDGET (self->table));
  g_clear_pointer (&self->symbols, g_array_unref);
  self->symbols = symbols != NULL ? g_array_ref (symbols) : g_array_new (FALSE, FALSE, sizeof (guint));
  ballast_text_table_set_source (self->table, _ ("Procedures"), &source, self->symbols->len + 1, self);
  g_signal_connect_swapped (self->table, "activated", G_CALLBACK (entry_activated), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (table_clicked), self);
  gtk_widget_add_controller (GTK_WIDGET (self->table), click);
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
}

static void
list_values (GtkMenuButton *button, gpointer user_data)
{
  static const BallastQuantity quantities[] = { BALLAST_QUANTITY_EXCLUSIVE, BALLAST_QUANTITY_INCLUSIVE,
                                                BALLAST_QUANTITY_CALLS };
  BallastAxisChooser *self = user_data;
  BallastTrial *trial = get_trial (self);

  g_menu_remove_all (self->quantities_menu);
  g_menu_remove_all (self->metrics_menu);
  for (guint i = 0; i < G_N_ELEMENTS (quantities); i++)
    if (quantities[i] != BALLAST_QUANTITY_CALLS || ballast_trial_has_calls (trial))
      ballast_menu_append_text (self->quantities_menu, ballast_quantity_get_title (quantities[i]), "axis.quantity",
                                g_variant_new_uint32 (quantities[i]));
  for (guint i = 0; i < ballast_trial_get_n_metrics (trial); i++)
    if (ballast_trial_has_thread_values (trial, i) && !ballast_trial_is_metric_empty (trial, i))
      ballast_menu_append_text (self->metrics_menu, ballast_metric_get_name (ballast_trial_get_metric (trial, i)),
                                "axis.metric", g_variant_new_uint32 (i));
}

static void
set_state (BallastAxisChooser *self, const char *action, guint value)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), action)),
                             g_variant_new_uint32 (value));
}

static void
update (BallastAxisChooser *self)
{
  const char *suggestion = NULL;
  BallastAxisChoice choice = ballast_thread_maps_get_axis (self->maps, self->axis, &suggestion);
  gboolean is_histogram = ballast_thread_maps_get_options (self->maps)->kind == BALLAST_MAP_HISTOGRAM;
  guint metric = choice.metric != BALLAST_NONE ? choice.metric : get_tab_metric (self);
  const char *metric_name = ballast_metric_get_name (ballast_trial_get_metric (get_trial (self), metric));
  g_autofree char *value =
      choice.quantity == BALLAST_QUANTITY_CALLS
          ? g_strdup (ballast_quantity_get_title (choice.quantity))
          /* Translators: "Inclusive" or "Exclusive", and a metric's name. */
          : g_strdup_printf (C_ ("axis", "%1$s %2$s"), ballast_quantity_get_title (choice.quantity), metric_name);

  gtk_label_set_text (self->title, is_histogram ? _ ("Procedure:") : self->axis == 0 ? _ ("X:") : _ ("Y:"));
  ballast_set_menu_button_text (self->procedure_button, choice.symbol == BALLAST_NONE && suggestion != NULL
                                                            ? suggestion
                                                            : name_symbol (self, choice.symbol));
  ballast_set_menu_button_text (self->value_button, value);
  set_state (self, "quantity", choice.quantity);
  set_state (self, "metric", metric);
}

void
ballast_axis_chooser_set_up (BallastAxisChooser *self, BallastThreadMaps *maps, guint axis)
{
  self->maps = g_object_ref (maps);
  self->axis = axis;
  g_signal_connect_object (maps, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

void
ballast_axis_chooser_pop_up (BallastAxisChooser *self)
{
  gtk_menu_button_popup (self->procedure_button);
}

static void
search_stopped (BallastAxisChooser *self)
{
  gtk_menu_button_popdown (self->procedure_button);
}

static void
ballast_axis_chooser_dispose (GObject *object)
{
  BallastAxisChooser *self = BALLAST_AXIS_CHOOSER (object);

  if (self->maps != NULL)
    g_signal_handlers_disconnect_by_data (self->maps, self);
  self->table = NULL;
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_AXIS_CHOOSER);

  G_OBJECT_CLASS (ballast_axis_chooser_parent_class)->dispose (object);
  g_clear_object (&self->maps);
  g_clear_object (&self->actions);
  g_clear_pointer (&self->symbols, g_array_unref);
}

static void
ballast_axis_chooser_class_init (BallastAxisChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_axis_chooser_dispose;
  chosen_signal =
      g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/axis-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastAxisChooser, title);
  gtk_widget_class_bind_template_child (widget_class, BallastAxisChooser, procedure_button);
  gtk_widget_class_bind_template_child (widget_class, BallastAxisChooser, value_button);
  gtk_widget_class_bind_template_child (widget_class, BallastAxisChooser, search);
  gtk_widget_class_bind_template_child (widget_class, BallastAxisChooser, table_bin);
  gtk_widget_class_bind_template_child (widget_class, BallastAxisChooser, quantities_menu);
  gtk_widget_class_bind_template_child (widget_class, BallastAxisChooser, metrics_menu);
  ballast_bind_offered_menus (widget_class, "value_menu", NULL);
  gtk_widget_class_bind_template_callback (widget_class, search_changed);
  gtk_widget_class_bind_template_callback (widget_class, search_activated);
  gtk_widget_class_bind_template_callback (widget_class, search_stopped);
}

static void
ballast_axis_chooser_init (BallastAxisChooser *self)
{
  static const GActionEntry entries[] = {
    { "quantity", NULL, "u", "uint32 0", change_quantity },
    { "metric", NULL, "u", "uint32 0", change_metric },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->procedure_button, list_procedures, self, NULL);
  gtk_menu_button_set_create_popup_func (self->value_button, list_values, self, NULL);
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "axis", G_ACTION_GROUP (self->actions));
}

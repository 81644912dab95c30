#include "app/ballast-details-page.h"

#include <glib/gi18n.h>

#include "app/ballast-details-facts.h"
#include "app/ballast-details-sources.h"
#include "app/ballast-menus.h"
#include "app/ballast-thread-dialog.h"

struct _BallastDetailsPage
{
  BallastPage parent_instance;

  GtkBox *facts;
  GtkSearchEntry *search;
  GtkButton *metadata_button;
  GtkButton *events_button;
  GtkWidget *per_thread_button;
  GtkMenuButton *sort_button;
  GMenuModel *metadata_sort_menu;
  GMenuModel *events_sort_menu;
  GtkStack *tables;
  BallastTextTable *metadata;
  BallastTextTable *events;
  GtkWidget *empty_page;

  BallastTrialLens *lens;
  BallastTrialState *state;
  GSimpleActionGroup *actions;
  /* The tables are filled when the page is first shown. */
  gboolean filled;
  gboolean outdated;
};

G_DEFINE_FINAL_TYPE (BallastDetailsPage, ballast_details_page, BALLAST_TYPE_PAGE)

static BallastTextTable *
get_visible_table (BallastDetailsPage *self)
{
  return BALLAST_TEXT_TABLE (gtk_stack_get_visible_child (self->tables));
}

static guint
count_listed (BallastTextTable *table)
{
  return ballast_index_list_get_length (ballast_text_table_get_list (table));
}

static gboolean
has_values_per_thread (BallastDetailsPage *self, guint key)
{
  return key != BALLAST_NONE && ballast_metadata_differs (ballast_trial_state_get_trial (self->state), key);
}

static const char *
explain_emptiness (BallastDetailsPage *self)
{
  if (*gtk_editable_get_text (GTK_EDITABLE (self->search)) != '\0')
    return _ ("Nothing Matches the Search");
  if (get_visible_table (self) == self->metadata)
    return _ ("This Profile Has No Metadata");
  return _ ("This Thread Has No User Events");
}

static void
update_controls (BallastDetailsPage *self)
{
  g_autofree char *metadata = g_strdup_printf (_ ("_Metadata (%'u)"), count_listed (self->metadata));
  g_autofree char *events = g_strdup_printf (_ ("User _Events (%'u)"), count_listed (self->events));
  gboolean on_metadata = get_visible_table (self) == self->metadata;
  guint key = ballast_index_list_get_selected (ballast_text_table_get_list (self->metadata));

  gtk_button_set_label (self->metadata_button, metadata);
  gtk_button_set_label (self->events_button, events);
  ballast_offer_menu (self->sort_button, on_metadata ? self->metadata_sort_menu : self->events_sort_menu);
  gtk_widget_set_visible (self->per_thread_button, on_metadata);
  ballast_enable_action (self->actions, "values-per-thread", on_metadata && has_values_per_thread (self, key));
  adw_status_page_set_title (ADW_STATUS_PAGE (self->empty_page), explain_emptiness (self));
  gtk_widget_set_visible (self->empty_page, count_listed (get_visible_table (self)) == 0);
}

static void
table_switched (BallastDetailsPage *self)
{
  update_controls (self);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
search_changed (BallastDetailsPage *self)
{
  ballast_text_table_search (self->metadata, gtk_editable_get_text (GTK_EDITABLE (self->search)));
  ballast_text_table_search (self->events, gtk_editable_get_text (GTK_EDITABLE (self->search)));
  update_controls (self);
}

static void
search_stopped (BallastDetailsPage *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  ballast_page_focus_table (BALLAST_PAGE (self));
}

static void
metadata_activated (BallastDetailsPage *self, guint key)
{
  if (has_values_per_thread (self, key))
    ballast_show_thread_dialog (GTK_WIDGET (self), self->state, key);
}

static void
show_values_per_thread (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  BallastDetailsPage *self = user_data;

  metadata_activated (self, ballast_index_list_get_selected (ballast_text_table_get_list (self->metadata)));
}

static void
show_facts (BallastDetailsPage *self)
{
  ballast_show_facts (self->facts, self->lens);
}

static void
figures_changed (BallastDetailsPage *self)
{
  self->outdated = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (self->outdated)
    return;

  ballast_text_table_reload (self->metadata);
  ballast_text_table_reload (self->events);
  update_controls (self);
}

static void
fill (BallastDetailsPage *self)
{
  self->filled = TRUE;
  show_facts (self);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->events_button)),
                          ballast_trial_get_n_events (ballast_trial_state_get_trial (self->state)) > 0);
  ballast_show_metadata (self->metadata, self->state);
  ballast_show_events (self->events, self->state);
  g_signal_connect_object (self->state, "figures-changed", G_CALLBACK (figures_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->lens, "changed", G_CALLBACK (show_facts), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->tables, "notify::visible-child", G_CALLBACK (table_switched), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_text_table_get_list (self->metadata), "notify::selected",
                           G_CALLBACK (update_controls), self, G_CONNECT_SWAPPED);
  table_switched (self);
}

static void
ballast_details_page_map (GtkWidget *widget)
{
  BallastDetailsPage *self = BALLAST_DETAILS_PAGE (widget);

  GTK_WIDGET_CLASS (ballast_details_page_parent_class)->map (widget);
  if (!self->filled)
    fill (self);
  else if (self->outdated)
    figures_changed (self);
}

static BallastTable *
ballast_details_page_get_table (BallastPage *page)
{
  BallastDetailsPage *self = BALLAST_DETAILS_PAGE (page);

  return self->filled ? BALLAST_TABLE (get_visible_table (self)) : NULL;
}

static void
ballast_details_page_start_search (BallastPage *page)
{
  gtk_widget_grab_focus (GTK_WIDGET (BALLAST_DETAILS_PAGE (page)->search));
}

static void
ballast_details_page_dispose (GObject *object)
{
  BallastDetailsPage *self = BALLAST_DETAILS_PAGE (object);

  if (self->tables != NULL)
    g_signal_handlers_disconnect_by_data (self->tables, self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "details", NULL);
  g_clear_object (&self->actions);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_DETAILS_PAGE);

  G_OBJECT_CLASS (ballast_details_page_parent_class)->dispose (object);
  g_clear_object (&self->lens);
  g_clear_object (&self->state);
}

static void
ballast_details_page_class_init (BallastDetailsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_details_page_dispose;
  widget_class->map = ballast_details_page_map;
  BALLAST_PAGE_CLASS (klass)->get_table = ballast_details_page_get_table;
  BALLAST_PAGE_CLASS (klass)->start_search = ballast_details_page_start_search;

  g_type_ensure (BALLAST_TYPE_TEXT_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/details-page.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, facts);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, search);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, metadata_button);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, events_button);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, per_thread_button);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, sort_button);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, metadata_sort_menu);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, events_sort_menu);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, tables);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, metadata);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, events);
  gtk_widget_class_bind_template_child (widget_class, BallastDetailsPage, empty_page);
  gtk_widget_class_bind_template_callback (widget_class, search_changed);
  gtk_widget_class_bind_template_callback (widget_class, search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, metadata_activated);
}

static void
ballast_details_page_init (BallastDetailsPage *self)
{
  static const GActionEntry entries[] = { { "values-per-thread", show_values_per_thread } };

  gtk_widget_init_template (GTK_WIDGET (self));

  g_autoptr (GPropertyAction) table = g_property_action_new ("table", self->tables, "visible-child-name");
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (table));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "details", G_ACTION_GROUP (self->actions));
}

BallastPage *
ballast_details_page_new (BallastTrialLens *lens)
{
  BallastDetailsPage *self = g_object_new (BALLAST_TYPE_DETAILS_PAGE, NULL);

  self->lens = g_object_ref (lens);
  self->state = g_object_ref (ballast_trial_lens_get_state (lens));
  return BALLAST_PAGE (self);
}

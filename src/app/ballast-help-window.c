#include "app/ballast-help-window.h"

#define MANUAL "/org/ballast/Ballast/manual/"

typedef struct
{
  char *topic;
  /* How far the page was scrolled when it was left; negative for the topic's own place. */
  double position;
} Visit;

struct _BallastHelpWindow
{
  AdwWindow parent_instance;

  GtkEditable *search;
  GtkListBox *contents;
  GtkScrolledWindow *scroller;
  AdwClamp *clamp;

  /* The last is on screen. */
  GArray *visits;
  GtkWidget *heading;
  guint scrolling;
  guint opening;
};

G_DEFINE_FINAL_TYPE (BallastHelpWindow, ballast_help_window, ADW_TYPE_WINDOW)

static BallastHelpWindow *instance;

static gboolean follow_link (BallastHelpWindow *self, const char *address);

static void
visit_clear (gpointer visit)
{
  g_free (((Visit *) visit)->topic);
}

static Visit *
get_visit (BallastHelpWindow *self)
{
  return &g_array_index (self->visits, Visit, self->visits->len - 1);
}

static gboolean
scroll_when_laid_out (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  BallastHelpWindow *self = BALLAST_HELP_WINDOW (widget);
  graphene_rect_t bounds = { 0 };

  if (gtk_widget_get_height (adw_clamp_get_child (self->clamp)) == 0 ||
      (self->heading != NULL && !gtk_widget_compute_bounds (self->heading, GTK_WIDGET (self->clamp), &bounds)))
    return G_SOURCE_CONTINUE;

  double position = get_visit (self)->position;

  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller),
                            position >= 0 ? position : bounds.origin.y - 12);
  self->scrolling = 0;
  return G_SOURCE_REMOVE;
}

static void
select_in_contents (BallastHelpWindow *self, const char *page)
{
  GtkListBoxRow *row = NULL;

  gtk_list_box_unselect_all (self->contents);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->contents, i)) != NULL; i++)
    if (g_str_equal (gtk_widget_get_name (GTK_WIDGET (row)), page))
      gtk_list_box_select_row (self->contents, row);
}

static gboolean
open_page (gpointer data)
{
  BallastHelpWindow *self = data;
  const char *topic = get_visit (self)->topic;
  const char *anchor = strchr (topic, '#');
  g_autofree char *page = g_strndup (topic, strcspn (topic, "#"));
  g_autofree char *resource = g_strconcat (MANUAL, page, ".ui", NULL);
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  g_autoptr (GError) error = NULL;

  self->opening = 0;
  gtk_builder_set_current_object (builder, G_OBJECT (self));
  gtk_builder_cscope_add_callback_symbol (GTK_BUILDER_CSCOPE (gtk_builder_get_scope (builder)), "follow_link",
                                          G_CALLBACK (follow_link));
  if (!gtk_builder_add_from_resource (builder, resource, &error))
    {
      g_critical ("%s", error->message);
      return G_SOURCE_REMOVE;
    }

  gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
  adw_clamp_set_child (self->clamp, GTK_WIDGET (gtk_builder_get_object (builder, "page")));
  self->heading = anchor != NULL ? GTK_WIDGET (gtk_builder_get_object (builder, anchor)) : NULL;
  select_in_contents (self, page);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "help.back", self->visits->len > 1);
  if (self->scrolling == 0)
    self->scrolling = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_when_laid_out, NULL, NULL);
  return G_SOURCE_REMOVE;
}

/* Not at once, as a link's label is still in use while it is being followed. */
static void
show_visit (BallastHelpWindow *self)
{
  if (self->opening == 0)
    self->opening = g_idle_add_full (G_PRIORITY_HIGH_IDLE, open_page, self, NULL);
}

static void
go_to (BallastHelpWindow *self, const char *topic)
{
  Visit visit = { g_strdup (topic), -1 };

  if (self->visits->len > 0)
    get_visit (self)->position = gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (self->scroller));
  g_array_append_val (self->visits, visit);
  show_visit (self);
}

static gboolean
follow_link (BallastHelpWindow *self, const char *address)
{
  if (g_uri_peek_scheme (address) != NULL)
    return FALSE;
  go_to (self, address);
  return TRUE;
}

static void
page_chosen (BallastHelpWindow *self, GtkWidget *row)
{
  go_to (self, gtk_widget_get_name (row));
}

static void
go_back (GtkWidget *widget, const char *name, GVariant *parameter)
{
  BallastHelpWindow *self = BALLAST_HELP_WINDOW (widget);

  g_array_set_size (self->visits, MAX (self->visits->len - 1, 1));
  show_visit (self);
}

static void
start_search (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_grab_focus (GTK_WIDGET (BALLAST_HELP_WINDOW (widget)->search));
}

static void
open_first_match (BallastHelpWindow *self)
{
  GtkListBoxRow *row = NULL;

  gtk_list_box_invalidate_filter (self->contents);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->contents, i)) != NULL; i++)
    if (gtk_widget_get_child_visible (GTK_WIDGET (row)))
      {
        page_chosen (self, GTK_WIDGET (row));
        return;
      }
}

/* Tab would pass over a list whose selected row is hidden. */
static void
search_changed (BallastHelpWindow *self)
{
  GtkWidget *selected = GTK_WIDGET (gtk_list_box_get_selected_row (self->contents));

  gtk_list_box_invalidate_filter (self->contents);
  if (selected != NULL && !gtk_widget_get_child_visible (selected))
    gtk_list_box_unselect_all (self->contents);
}

static gboolean
has_words (GtkListBoxRow *row, gpointer search)
{
  g_autofree char *wanted = g_utf8_casefold (gtk_editable_get_text (search), -1);
  g_auto (GStrv) words = g_strsplit (wanted, " ", -1);

  for (guint i = 0; words[i] != NULL; i++)
    if (strstr (g_object_get_data (G_OBJECT (row), "text"), words[i]) == NULL)
      return FALSE;
  return TRUE;
}

static void
head_part (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  const char *part = g_object_get_data (G_OBJECT (row), "part");

  if (before != NULL && g_str_equal (part, g_object_get_data (G_OBJECT (before), "part")))
    gtk_list_box_row_set_header (row, NULL);
  else if (gtk_list_box_row_get_header (row) == NULL)
    {
      GtkWidget *header = g_object_new (GTK_TYPE_LABEL, "label", part, "xalign", 0.0, "margin-start", 14, "margin-top",
                                        12, "margin-bottom", 6, NULL);

      gtk_widget_add_css_class (header, "heading");
      gtk_list_box_row_set_header (row, header);
    }
}

/* A page's text file has the title in its first line. */
static void
list_page (BallastHelpWindow *self, const char *page, const char *part)
{
  g_autofree char *resource = g_strconcat (MANUAL, page, ".txt", NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (resource, 0, NULL);
  const char *text = g_bytes_get_data (bytes, NULL);
  g_autofree char *title = g_strndup (text, strcspn (text, "\n"));
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "wrap", TRUE, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "name", page, "child", label, NULL);

  g_object_set_data_full (G_OBJECT (row), "text", g_utf8_casefold (text, -1), g_free);
  g_object_set_data_full (G_OBJECT (row), "part", g_strdup (part), g_free);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_list_box_append (self->contents, row);
}

static void
ballast_help_window_dispose (GObject *object)
{
  BallastHelpWindow *self = BALLAST_HELP_WINDOW (object);

  g_clear_handle_id (&self->opening, g_source_remove);
  g_clear_pointer (&self->visits, g_array_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_HELP_WINDOW);

  G_OBJECT_CLASS (ballast_help_window_parent_class)->dispose (object);
}

static gboolean
ballast_help_window_close_request (GtkWindow *window)
{
  instance = NULL;
  return GTK_WINDOW_CLASS (ballast_help_window_parent_class)->close_request (window);
}

static void
ballast_help_window_class_init (BallastHelpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_help_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = ballast_help_window_close_request;

  gtk_widget_class_install_action (widget_class, "help.back", NULL, go_back);
  gtk_widget_class_install_action (widget_class, "help.search", NULL, start_search);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "help.back", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "help.search", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/help-window.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastHelpWindow, search);
  gtk_widget_class_bind_template_child (widget_class, BallastHelpWindow, contents);
  gtk_widget_class_bind_template_child (widget_class, BallastHelpWindow, scroller);
  gtk_widget_class_bind_template_child (widget_class, BallastHelpWindow, clamp);
  gtk_widget_class_bind_template_callback (widget_class, page_chosen);
  gtk_widget_class_bind_template_callback (widget_class, search_changed);
  gtk_widget_class_bind_template_callback (widget_class, open_first_match);
}

static void
ballast_help_window_init (BallastHelpWindow *self)
{
  g_autoptr (GBytes) contents = g_resources_lookup_data (MANUAL "contents", 0, NULL);
  g_auto (GStrv) pages_and_parts = g_strsplit_set (g_bytes_get_data (contents, NULL), "\t\n", -1);
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  self->visits = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_array_set_clear_func (self->visits, visit_clear);
  gtk_widget_init_template (GTK_WIDGET (self));
  /* A modal dialog blocks only the windows of its own group. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));

  gtk_list_box_set_header_func (self->contents, head_part, NULL, NULL);
  gtk_list_box_set_filter_func (self->contents, has_words, self->search, NULL);
  for (guint i = 0; pages_and_parts[i] != NULL; i += 2)
    list_page (self, pages_and_parts[i], pages_and_parts[i + 1]);
}

void
ballast_show_help (const char *topic)
{
  if (instance == NULL)
    instance = g_object_new (BALLAST_TYPE_HELP_WINDOW, "application", g_application_get_default (), NULL);
  go_to (instance, topic);
  gtk_window_present (GTK_WINDOW (instance));
}

#include "app/ballast-tree-page.h"

#include <glib/gi18n.h>

#include "app/ballast-style.h"
#include "app/ballast-tree-table.h"

struct _BallastTreePage
{
  BallastPage parent_instance;

  GtkStack *stack;
  GtkSpinner *spinner;
  AdwStatusPage *unavailable_page;
  GtkBox *content;
  GtkWidget *note_bar;
  GtkLabel *note;

  BallastTrialState *state;
  BallastViewKind kind;
  /* NULL until the page is first shown. */
  GCancellable *cancellable;
  BallastTreeTable *table;
};

G_DEFINE_FINAL_TYPE (BallastTreePage, ballast_tree_page, BALLAST_TYPE_PAGE)

/* What a worker thread is given, and what it adds. */
typedef struct
{
  BallastTrial *trial;
  BallastViewKind kind;
  BallastMeasure measure;
  BallastRowList *rows;
  BallastNamesakes *namesakes;
} Build;

static void
build_free (gpointer data)
{
  Build *build = data;

  g_object_unref (build->trial);
  g_clear_object (&build->rows);
  g_clear_pointer (&build->namesakes, ballast_namesakes_free);
  g_free (build);
}

static void
build_in_thread (GTask *task, gpointer source_object, gpointer data, GCancellable *cancellable)
{
  Build *build = data;
  GError *error = NULL;
  g_autoptr (BallastView) view = ballast_view_new (build->trial, build->kind, &error);

  if (view == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  build->rows = ballast_row_list_new (view, &build->measure);
  build->namesakes = ballast_namesakes_new (build->trial);
  if (build->kind == BALLAST_VIEW_TOP_DOWN)
    ballast_row_list_reveal_hot_path (build->rows);
  else
    ballast_index_list_select (BALLAST_INDEX_LIST (build->rows),
                               ballast_index_list_get (BALLAST_INDEX_LIST (build->rows), 0));
  g_task_return_boolean (task, TRUE);
}

static void
share_selection (BallastTreePage *self)
{
  BallastRowList *rows = ballast_tree_table_get_rows (self->table);
  guint row = ballast_index_list_get_selected (BALLAST_INDEX_LIST (rows));

  ballast_trial_state_select (self->state, row != BALLAST_NONE ? ballast_row_list_get_view (rows) : NULL, row);
}

/* Goes to the procedure that was selected on another page, unless this page is on it already. */
static void
take_over_selection (BallastTreePage *self)
{
  BallastRowList *rows = ballast_tree_table_get_rows (self->table);
  BallastView *view = ballast_row_list_get_view (rows);
  guint row = ballast_index_list_get_selected (BALLAST_INDEX_LIST (rows));
  guint other_row = BALLAST_NONE;
  BallastView *other_view = ballast_trial_state_get_selection (self->state, &other_row);
  guint symbol = other_view != NULL ? ballast_view_get_symbol (other_view, other_row) : BALLAST_NONE;

  if (symbol != BALLAST_NONE && row != BALLAST_NONE && symbol != ballast_view_get_symbol (view, row))
    {
      row = ballast_view_find_symbol (view, symbol, ballast_trial_state_get_measure (self->state));
      if (row != BALLAST_NONE)
        ballast_row_list_reveal (rows, row);
    }
  share_selection (self);
  ballast_table_show_selected (BALLAST_TABLE (self->table));
}

static void
show_table (BallastTreePage *self, Build *build)
{
  g_autofree char *note = ballast_view_dup_note (ballast_row_list_get_view (build->rows));

  gtk_label_set_text (self->note, note != NULL ? note : "");
  gtk_widget_set_visible (self->note_bar, note != NULL);
  self->table = ballast_tree_table_new (self->state, build->rows, g_steal_pointer (&build->namesakes));
  gtk_box_append (self->content, GTK_WIDGET (self->table));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->content));
  g_signal_connect_object (build->rows, "notify::selected", G_CALLBACK (share_selection), self, G_CONNECT_SWAPPED);

  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      take_over_selection (self);
      ballast_page_focus_table (BALLAST_PAGE (self));
    }
}

static void
show_unavailable (BallastTreePage *self, const GError *error)
{
  /* Translators: %s is "Top-down" or "Callers". */
  g_autofree char *title =
      g_strdup_printf (_ ("No %s View for This Profile"), ballast_view_kind_get_title (self->kind));
  g_autofree char *markup = g_markup_escape_text (error->message, -1);

  adw_status_page_set_title (self->unavailable_page, title);
  adw_status_page_set_description (self->unavailable_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->unavailable_page));
}

static void
view_built (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  gboolean built = g_task_propagate_boolean (G_TASK (result), &error);

  /* The page is gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  BallastTreePage *self = user_data;
  gtk_spinner_stop (self->spinner);
  if (built)
    show_table (self, g_task_get_task_data (G_TASK (result)));
  else
    show_unavailable (self, error);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
start_building (BallastTreePage *self)
{
  Build *build = g_new0 (Build, 1);

  build->trial = g_object_ref (ballast_trial_state_get_trial (self->state));
  build->kind = self->kind;
  build->measure = *ballast_trial_state_get_measure (self->state);
  self->cancellable = g_cancellable_new ();
  gtk_spinner_start (self->spinner);

  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, view_built, self);
  g_task_set_task_data (task, build, build_free);
  g_task_run_in_thread (task, build_in_thread);
}

static void
ballast_tree_page_map (GtkWidget *widget)
{
  BallastTreePage *self = BALLAST_TREE_PAGE (widget);

  GTK_WIDGET_CLASS (ballast_tree_page_parent_class)->map (widget);
  if (self->table != NULL)
    take_over_selection (self);
  else if (self->cancellable == NULL)
    start_building (self);
}

static BallastTable *
ballast_tree_page_get_table (BallastPage *page)
{
  return BALLAST_TABLE (BALLAST_TREE_PAGE (page)->table);
}

static gboolean
ballast_tree_page_wants_side_pane (BallastPage *page)
{
  BallastTreePage *self = BALLAST_TREE_PAGE (page);

  return gtk_stack_get_visible_child (self->stack) != GTK_WIDGET (self->unavailable_page);
}

static void
ballast_tree_page_dispose (GObject *object)
{
  BallastTreePage *self = BALLAST_TREE_PAGE (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  self->table = NULL;
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_TREE_PAGE);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (ballast_tree_page_parent_class)->dispose (object);
}

static void
ballast_tree_page_class_init (BallastTreePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_tree_page_dispose;
  widget_class->map = ballast_tree_page_map;
  BALLAST_PAGE_CLASS (klass)->get_table = ballast_tree_page_get_table;
  BALLAST_PAGE_CLASS (klass)->wants_side_pane = ballast_tree_page_wants_side_pane;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/tree-page.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, stack);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, spinner);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, unavailable_page);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, content);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, note_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, note);
}

static void
ballast_tree_page_init (BallastTreePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_hide_while_unmapped (GTK_WIDGET (self->unavailable_page));
}

BallastPage *
ballast_tree_page_new (BallastTrialState *state, BallastViewKind kind)
{
  BallastTreePage *self = g_object_new (BALLAST_TYPE_TREE_PAGE, NULL);

  self->state = g_object_ref (state);
  self->kind = kind;
  return BALLAST_PAGE (self);
}

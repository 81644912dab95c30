#include "app/ballast-tree-page-private.h"

#include <glib/gi18n.h>

#include "app/ballast-caption-layout.h"
#include "app/ballast-hot-path.h"
#include "views/ballast-namesakes-private.h"
#include "app/ballast-menus.h"
#include "app/ballast-style.h"
#include "app/ballast-tasks.h"
#include "app/ballast-unpaired-page.h"

G_DEFINE_FINAL_TYPE (BallastTreePage, ballast_tree_page, BALLAST_TYPE_PAGE)

/* What a worker thread is given, and what it adds. */
typedef struct
{
  gpointer subject;
  BallastViewKind kind;
  BallastGrouping grouping;
  /* The first view has no snapshot, and only the measure or the pairing of its order. */
  BallastRowSnapshot *snapshot;
  BallastRowOrder order;
  BallastRowList *rows;
  GPtrArray *namesakes;
} Build;

static void
build_free (gpointer data)
{
  Build *build = data;

  g_object_unref (build->subject);
  ballast_row_order_clear (&build->order);
  g_clear_pointer (&build->snapshot, ballast_row_snapshot_unref);
  g_clear_object (&build->rows);
  g_clear_pointer (&build->namesakes, g_ptr_array_unref);
  g_free (build);
}

static BallastRowList *
list_first_rows (BallastTree *tree, BallastRowOrder order)
{
  order.key = ballast_tree_get_main_key (tree);
  order.descending = TRUE;

  BallastRowList *rows = ballast_row_list_new (tree, &order);
  if (ballast_tree_get_kind (tree) == BALLAST_VIEW_TOP_DOWN)
    ballast_show_hot_path (rows, &order.measure);
  return rows;
}

static void
build_in_thread (GTask *task, gpointer source_object, gpointer data, GCancellable *cancellable)
{
  Build *build = data;
  GError *error = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;

  g_autoptr (BallastTree) tree = ballast_tree_new (build->subject, build->kind, build->grouping, &error);
  if (tree == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  build->rows = build->snapshot != NULL ? ballast_row_snapshot_restore (build->snapshot, tree, &build->order)
                                        : list_first_rows (tree, build->order);
  build->namesakes = g_ptr_array_new_with_free_func ((GDestroyNotify) ballast_namesakes_free);
  for (guint trial = 0; trial < ballast_tree_get_n_trials (tree); trial++)
    g_ptr_array_add (build->namesakes,
                     ballast_namesakes_new (ballast_view_get_trial (ballast_tree_get_view (tree, trial))));
  g_task_return_boolean (task, TRUE);
}

BallastRowList *
ballast_tree_page_get_rows (BallastTreePage *self)
{
  return self->table != NULL ? ballast_tree_table_get_rows (self->table) : NULL;
}

static gboolean
is_current (BallastTreePage *self)
{
  return self->table != NULL && ballast_tree_get_grouping (get_tree (self)) == self->grouping &&
         ballast_tree_get_subject (get_tree (self)) == ballast_tree_context_get_subject (&self->context);
}

static void
update_flame_pane (BallastTreePage *self)
{
  ballast_flame_pane_show (self->flame_pane, ballast_tree_page_get_rows (self),
                           ballast_search_bar_get_search (self->search_bar));
}

/* Only the page on screen speaks for the tab. */
static void
share (BallastTreePage *self)
{
  guint row = get_selected (self);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || self->errand != BALLAST_ERRAND_NONE)
    return;

  ballast_tree_context_select (&self->context, row != BALLAST_NONE ? get_tree (self) : NULL, row);
  update_flame_pane (self);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
selection_moved (BallastTreePage *self)
{
  self->is_untouched = FALSE;
  share (self);
}

static void
top_changed (BallastTreePage *self)
{
  guint top = ballast_row_list_get_top (ballast_tree_page_get_rows (self));

  ballast_breadcrumbs_show (self->breadcrumbs, get_tree (self), top);
  /* The breadcrumbs need its room. */
  gtk_widget_set_visible (self->flame_label, top == BALLAST_ROOT_ROW);
  update_flame_pane (self);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
add_table (BallastTreePage *self, Build *build)
{
  self->table =
      ballast_tree_table_new (&self->context, build->rows, build->namesakes, gtk_widget_get_width (GTK_WIDGET (self)));
  adw_bin_set_child (self->table_bin, GTK_WIDGET (self->table));
  ballast_search_bar_set_table (self->search_bar, self->table);
  ballast_tree_page_add_tools (self);
  gtk_stack_set_visible_child (self->stack, self->content);
  g_signal_connect_object (build->rows, "notify::selected", G_CALLBACK (selection_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (build->rows, "top-changed", G_CALLBACK (top_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search_bar, "changed", G_CALLBACK (share), self, G_CONNECT_SWAPPED);
  top_changed (self);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    ballast_page_focus_table (BALLAST_PAGE (self));
}

static void
show_rows (BallastTreePage *self, Build *build)
{
  g_autofree char *note = ballast_tree_dup_note (ballast_row_list_get_tree (build->rows));
  gboolean is_untouched = self->is_untouched;

  gtk_label_set_text (self->note, note != NULL ? note : "");
  gtk_widget_set_visible (self->note_bar, note != NULL);
  g_clear_pointer (&self->inherited, ballast_row_snapshot_unref);
  if (self->table == NULL)
    add_table (self, build);
  else
    ballast_tree_table_adopt (self->table, build->rows, build->namesakes);
  self->is_untouched = is_untouched;
}

static void
show_unavailable (BallastTreePage *self, const GError *error)
{
  /* Translators: %s is "Top-down" or "Callers". */
  g_autofree char *title = g_strdup_printf (self->context.comparison != NULL ? _ ("No %s View for These Profiles")
                                                                             : _ ("No %s View for This Profile"),
                                            ballast_view_kind_get_title (self->kind));
  g_autofree char *markup = ballast_escape_markup (error->message);

  adw_status_page_set_title (self->unavailable_page, title);
  adw_status_page_set_description (self->unavailable_page, markup);
  self->is_unavailable = TRUE;
}

static void
view_built (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  gboolean built = g_task_propagate_boolean (G_TASK (result), &error);

  /* The page is gone, or wants another view. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  BallastTreePage *self = user_data;
  g_clear_object (&self->building);
  gtk_spinner_stop (self->spinner);
  if (built)
    show_rows (self, g_task_get_task_data (G_TASK (result)));
  else
    show_unavailable (self, error);
  ballast_tree_page_catch_up (self);
}

static void
start_building (BallastTreePage *self)
{
  Build *build = g_new0 (Build, 1);
  BallastRowOrder order = self->table != NULL ? ballast_tree_table_get_order (self->table)
                                              : ballast_tree_context_get_order (&self->context);

  build->subject = g_object_ref (ballast_tree_context_get_subject (&self->context));
  build->kind = self->kind;
  build->grouping = self->grouping;
  if (self->inherited != NULL)
    {
      build->snapshot = ballast_row_snapshot_ref (self->inherited);
      order.key = self->inherited_key;
      order.descending = self->inherits_descending;
    }
  ballast_row_order_set (&build->order, &order);
  if (self->table != NULL)
    build->snapshot = ballast_row_snapshot_new (ballast_tree_page_get_rows (self));
  self->building = g_cancellable_new ();
  gtk_spinner_start (self->spinner);

  g_autoptr (GTask) task = g_task_new (NULL, self->building, view_built, self);
  g_task_set_task_data (task, build, build_free);
  ballast_run_task (task, build_in_thread);
}

gboolean
ballast_tree_page_is_unavailable (BallastTreePage *self)
{
  return self->is_unavailable;
}

/* Whether the page has something to show in place of the rows. */
static gboolean
is_blocked (BallastTreePage *self)
{
  return self->is_unavailable || ballast_tree_context_get_subject (&self->context) == NULL;
}

static GtkWidget *
choose_child (BallastTreePage *self)
{
  if (is_blocked (self))
    return self->is_unavailable ? GTK_WIDGET (self->unavailable_page) : self->unpaired_page;
  return self->table != NULL ? self->content : GTK_WIDGET (self->spinner);
}

void
ballast_tree_page_catch_up (BallastTreePage *self)
{
  gboolean is_due = gtk_widget_get_mapped (GTK_WIDGET (self)) && !is_blocked (self) && !self->is_held;

  gtk_stack_set_visible_child (self->stack, choose_child (self));

  ballast_show_outdated (GTK_WIDGET (self->paned), self->table != NULL && !is_current (self));

  if (is_due && is_current (self))
    {
      ballast_tree_page_run_errand (self);
      share (self);
      ballast_table_show_selected (BALLAST_TABLE (self->table));
    }
  else if (is_due && self->building == NULL)
    start_building (self);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
want_another_view (BallastTreePage *self)
{
  g_cancellable_cancel (self->building);
  g_clear_object (&self->building);
  ballast_tree_page_catch_up (self);
}

void
ballast_tree_page_set_grouping (BallastTreePage *self, BallastGrouping grouping)
{
  static const char *const titles[] = {
    [BALLAST_GROUPING_NONE] = N_ ("Not Grouped"),
    [BALLAST_GROUPING_FILE] = N_ ("By File"),
    [BALLAST_GROUPING_MODULE] = N_ ("By Module"),
  };

  gtk_label_set_text (self->grouping_label, _ (titles[grouping]));
  if (grouping == self->grouping)
    return;

  self->grouping = grouping;
  want_another_view (self);
}

void
ballast_tree_page_take_over (BallastTreePage *self, BallastTreePage *old)
{
  self->is_held = TRUE;
  self->is_untouched = old->is_untouched;
  ballast_tree_page_set_grouping (self, old->grouping);
  if (old->table == NULL)
    {
      self->inherited = g_steal_pointer (&old->inherited);
      self->inherited_key = old->inherited_key;
      self->inherits_descending = old->inherits_descending;
      return;
    }

  BallastRowOrder order = ballast_tree_table_get_order (old->table);

  self->inherited = ballast_row_snapshot_new (ballast_tree_page_get_rows (old));
  self->inherited_key = order.key;
  self->inherits_descending = order.descending;
}

void
ballast_tree_page_release (BallastTreePage *self)
{
  self->is_held = FALSE;
  ballast_tree_page_catch_up (self);
}

static void
ballast_tree_page_map (GtkWidget *widget)
{
  BallastTreePage *self = BALLAST_TREE_PAGE (widget);

  if (self->errand == BALLAST_ERRAND_NONE)
    self->errand = BALLAST_ERRAND_FOLLOW_SELECTION;
  GTK_WIDGET_CLASS (ballast_tree_page_parent_class)->map (widget);
  ballast_tree_page_catch_up (self);
}

static BallastTable *
ballast_tree_page_get_table (BallastPage *page)
{
  return BALLAST_TABLE (BALLAST_TREE_PAGE (page)->table);
}

static gboolean
ballast_tree_page_wants_side_pane (BallastPage *page)
{
  return !is_blocked (BALLAST_TREE_PAGE (page));
}

static void
ballast_tree_page_start_search (BallastPage *page)
{
  BallastTreePage *self = BALLAST_TREE_PAGE (page);

  if (self->table != NULL)
    ballast_search_bar_open (self->search_bar);
}

static void
ballast_tree_page_dispose (GObject *object)
{
  BallastTreePage *self = BALLAST_TREE_PAGE (object);

  g_cancellable_cancel (self->building);
  g_cancellable_cancel (self->exporting);
  g_clear_object (&self->building);
  g_clear_object (&self->exporting);
  g_clear_object (&self->wanted_place.tree);
  g_clear_object (&self->wanted_view);
  g_clear_pointer (&self->inherited, ballast_row_snapshot_unref);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  if (self->table != NULL)
    g_signal_handlers_disconnect_by_data (ballast_tree_page_get_rows (self), self);
  if (self->context.state != NULL)
    g_signal_handlers_disconnect_by_data (ballast_tree_context_get_emitter (&self->context), self);
  self->table = NULL;
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_TREE_PAGE);
  ballast_tree_context_clear (&self->context);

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
  BALLAST_PAGE_CLASS (klass)->start_search = ballast_tree_page_start_search;

  g_type_ensure (BALLAST_TYPE_BREADCRUMBS);
  g_type_ensure (BALLAST_TYPE_CAPTION_LAYOUT);
  g_type_ensure (BALLAST_TYPE_SEARCH_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/tree-page.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, stack);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, spinner);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, unavailable_page);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, content);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, note_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, note);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, breadcrumbs);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, export_progress);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, flame_label);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, flat_tools);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, flatten_tools);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, hot_path_button);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, grouping_label);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, search_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, paned);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, table_bin);
  gtk_widget_class_bind_template_child (widget_class, BallastTreePage, row_menu);
  ballast_bind_offered_menus (widget_class, "grouping_menu", "tools_menu", NULL);
}

static void
ballast_tree_page_init (BallastTreePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_hide_while_unmapped (GTK_WIDGET (self->unavailable_page));
  ballast_hide_while_unmapped (self->content);
}

static void
set_up_comparison (BallastTreePage *self, BallastComparisonState *comparison)
{
  self->unpaired_page = ballast_unpaired_page_new (comparison);
  gtk_stack_add_child (self->stack, self->unpaired_page);
  gtk_widget_set_visible (self->flatten_tools, FALSE);
  gtk_widget_set_tooltip_text (self->hot_path_button, _ ("Follow the largest change down from the selected row"));
  g_signal_connect_swapped (comparison, "comparison-changed", G_CALLBACK (want_another_view), self);
}

BallastPage *
ballast_tree_page_new (const BallastTreeContext *context, BallastViewKind kind)
{
  BallastTreePage *self = g_object_new (BALLAST_TYPE_TREE_PAGE, NULL);

  self->context = ballast_tree_context_copy (context);
  self->kind = kind;
  self->is_untouched = TRUE;
  gtk_widget_set_visible (self->flat_tools, kind == BALLAST_VIEW_FLAT);
  ballast_tree_page_set_grouping (self, BALLAST_GROUPING_NONE);
  if (context->comparison != NULL)
    set_up_comparison (self, context->comparison);
  else
    g_signal_connect_swapped (context->state, "trial-changed", G_CALLBACK (want_another_view), self);
  return BALLAST_PAGE (self);
}

BallastViewKind
ballast_tree_page_get_kind (BallastTreePage *self)
{
  return self->kind;
}

const BallastTreeContext *
ballast_tree_page_get_context (BallastTreePage *self)
{
  return &self->context;
}

BallastGrouping
ballast_tree_page_get_grouping (BallastTreePage *self)
{
  return self->grouping;
}

BallastSearchBar *
ballast_tree_page_get_search_bar (BallastTreePage *self)
{
  return self->search_bar;
}

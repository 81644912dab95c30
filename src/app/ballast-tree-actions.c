#include "app/ballast-tree-actions.h"

#include "app/ballast-history.h"
#include "app/ballast-menus.h"

enum
{
  BUTTON_BACK = 8,
  BUTTON_FORWARD = 9,
};

/* It belongs to the group of actions. */
#define BALLAST_TYPE_TREE_ACTIONS (ballast_tree_actions_get_type ())
G_DECLARE_FINAL_TYPE (BallastTreeActions, ballast_tree_actions, BALLAST, TREE_ACTIONS, GObject)

struct _BallastTreeActions
{
  GObject parent_instance;

  GSimpleActionGroup *actions;
  AdwViewStack *pages;
  BallastTreePage *trees[BALLAST_VIEW_FLAT + 1];
  BallastHistory *history;
};

G_DEFINE_FINAL_TYPE (BallastTreeActions, ballast_tree_actions, G_TYPE_OBJECT)

/* These give NULL on a page that is no tree. */
static BallastTreePage *
get_page (BallastTreeActions *self)
{
  GtkWidget *page = adw_view_stack_get_visible_child (self->pages);

  return BALLAST_IS_TREE_PAGE (page) ? BALLAST_TREE_PAGE (page) : NULL;
}

static BallastRowList *
get_rows (BallastTreeActions *self)
{
  return get_page (self) != NULL ? ballast_tree_page_get_rows (get_page (self)) : NULL;
}

static BallastTreeTable *
get_table (BallastTreeActions *self)
{
  return BALLAST_TREE_TABLE (ballast_page_get_table (BALLAST_PAGE (get_page (self))));
}

static guint
get_selected (BallastTreeActions *self)
{
  return get_rows (self) != NULL ? ballast_index_list_get_selected (BALLAST_INDEX_LIST (get_rows (self)))
                                 : BALLAST_NONE;
}

static guint
get_selected_procedure (BallastTreeActions *self, guint *trial)
{
  guint row = get_selected (self);

  return row != BALLAST_NONE ? ballast_tree_get_procedure (ballast_row_list_get_tree (get_rows (self)), row, trial)
                             : BALLAST_NONE;
}

static gboolean
can_show_in (BallastTreeActions *self, BallastViewKind kind)
{
  BallastTrial *trial = ballast_trial_state_get_trial (ballast_tree_page_get_context (self->trees[kind])->state);
  guint owner = 0;

  return get_selected_procedure (self, &owner) != BALLAST_NONE && get_page (self) != self->trees[kind] &&
         !ballast_tree_page_is_unavailable (self->trees[kind]) &&
         (kind != BALLAST_VIEW_TOP_DOWN || ballast_view_choose_kind (trial) == kind);
}

static void
update (BallastTreeActions *self)
{
  /* The tab is being taken apart. */
  if (gtk_widget_get_parent (GTK_WIDGET (self->pages)) == NULL)
    return;

  BallastTreePage *page = get_page (self);
  BallastRowList *rows = get_rows (self);
  gboolean has_rows = rows != NULL;
  guint row = get_selected (self);
  gboolean is_parent = row != BALLAST_NONE && ballast_tree_has_children (ballast_row_list_get_tree (rows), row);
  const struct
  {
    const char *name;
    gboolean enabled;
  } actions[] = {
    { "back", ballast_history_can_go (self->history, FALSE) },
    { "forward", ballast_history_can_go (self->history, TRUE) },
    { "hot-path", has_rows },
    { "hottest-line", ballast_tree_page_get_context (self->trees[BALLAST_VIEW_FLAT])->comparison == NULL },
    { "expand", has_rows },
    { "collapse", has_rows },
    { "expand-below", is_parent },
    { "expand-all", has_rows },
    { "collapse-all", has_rows },
    { "zoom-in", is_parent && row != ballast_row_list_get_top (rows) },
    { "zoom-out", has_rows && ballast_row_list_get_top (rows) != BALLAST_ROOT_ROW },
    { "zoom-to", has_rows },
    { "flatten", has_rows && ballast_row_list_can_flatten (rows) },
    { "unflatten", has_rows && ballast_row_list_get_n_flattened (rows) > 0 },
    { "show-in-top-down", can_show_in (self, BALLAST_VIEW_TOP_DOWN) },
    { "show-in-callers", can_show_in (self, BALLAST_VIEW_CALLERS) },
    { "show-in-flat", can_show_in (self, BALLAST_VIEW_FLAT) },
    { "next-match", has_rows },
    { "previous-match", has_rows },
    { "end-search", has_rows && gtk_widget_get_visible (GTK_WIDGET (ballast_tree_page_get_search_bar (page))) },
    { "scroll-columns", has_rows },
    { "row-menu", row != BALLAST_NONE },
    { "copy-name", row != BALLAST_NONE },
    { "export-view", has_rows && !ballast_tree_page_is_exporting (page) },
    { "export-folded",
      has_rows && !ballast_tree_page_is_exporting (page) &&
          ballast_tree_as_aligned (ballast_row_list_get_tree (ballast_tree_page_get_rows (page))) == NULL },
    { "cancel-export", page != NULL && ballast_tree_page_is_exporting (page) },
  };
  g_autoptr (GEnumClass) groupings = g_type_class_ref (BALLAST_TYPE_GROUPING);
  BallastGrouping grouping = ballast_tree_page_get_grouping (self->trees[BALLAST_VIEW_FLAT]);

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    ballast_enable_action (self->actions, actions[i].name, actions[i].enabled);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "grouping")),
                             g_variant_new_string (g_enum_get_value (groupings, (int) grouping)->value_nick));
}

static void
show_result (BallastTreeActions *self)
{
  ballast_table_show_selected (BALLAST_TABLE (get_table (self)));
  gtk_widget_grab_focus (GTK_WIDGET (get_table (self)));
}

static void
go (BallastTreeActions *self, gboolean forward)
{
  ballast_history_go (self->history, forward);
  ballast_page_focus_table (BALLAST_PAGE (adw_view_stack_get_visible_child (self->pages)));
  update (self);
}

static void
back (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  go (self, FALSE);
}

static void
forward (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  go (self, TRUE);
}

static void
hot_path (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_tree_table_follow_hot_path (get_table (self));
  show_result (self);
}

static void
expand (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_tree_table_expand (get_table (self));
}

static void
collapse (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_tree_table_collapse (get_table (self));
}

static void
expand_below (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_row_list_expand_all (get_rows (self), get_selected (self));
  show_result (self);
}

static void
expand_all (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_row_list_expand_all (get_rows (self), ballast_row_list_get_top (get_rows (self)));
  show_result (self);
}

static void
collapse_all (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_row_list_collapse_all (get_rows (self));
  show_result (self);
}

static void
set_top (BallastTreeActions *self, guint top, guint n_flattened)
{
  BallastRowList *rows = get_rows (self);

  if (top == ballast_row_list_get_top (rows) && n_flattened == ballast_row_list_get_n_flattened (rows))
    return;

  ballast_history_note (self->history);
  ballast_row_list_set_top (rows, top, n_flattened);
  show_result (self);
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_top (self, get_selected (self), 0);
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_top (self, ballast_row_list_get_outer_top (get_rows (self)), 0);
}

static void
zoom_to (GSimpleAction *action, GVariant *row, gpointer self)
{
  set_top (self, g_variant_get_uint32 (row), 0);
}

static void
flatten (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_top (self, ballast_row_list_get_top (get_rows (self)), ballast_row_list_get_n_flattened (get_rows (self)) + 1);
}

static void
unflatten (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_top (self, ballast_row_list_get_top (get_rows (self)), ballast_row_list_get_n_flattened (get_rows (self)) - 1);
}

/* For what is about to move Flat. Going there from another page is noted anyway. */
static BallastTreePage *
leave_for_flat (BallastTreeActions *self)
{
  if (get_page (self) == self->trees[BALLAST_VIEW_FLAT])
    ballast_history_note (self->history);
  return self->trees[BALLAST_VIEW_FLAT];
}

static void
show_page (BallastTreeActions *self, BallastViewKind kind)
{
  adw_view_stack_set_visible_child (self->pages, GTK_WIDGET (self->trees[kind]));
  ballast_page_focus_table (BALLAST_PAGE (self->trees[kind]));
}

static void
change_grouping (GSimpleAction *action, GVariant *nick, gpointer user_data)
{
  BallastTreeActions *self = user_data;
  g_autoptr (GEnumClass) groupings = g_type_class_ref (BALLAST_TYPE_GROUPING);
  const GEnumValue *grouping = g_enum_get_value_by_nick (groupings, g_variant_get_string (nick, NULL));

  if (grouping != NULL && grouping->value != (int) ballast_tree_page_get_grouping (self->trees[BALLAST_VIEW_FLAT]))
    ballast_tree_page_set_grouping (leave_for_flat (self), grouping->value);
  show_page (self, BALLAST_VIEW_FLAT);
}

static void
hottest_line (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_tree_page_go_to_hottest_line (leave_for_flat (self));
  show_page (self, BALLAST_VIEW_FLAT);
}

static void
show_in (BallastTreeActions *self, BallastViewKind kind)
{
  guint trial = 0;
  guint symbol = get_selected_procedure (self, &trial);

  ballast_tree_page_go_to_procedure (self->trees[kind], trial, symbol);
  show_page (self, kind);
}

static void
show_in_top_down (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_in (self, BALLAST_VIEW_TOP_DOWN);
}

static void
show_in_callers (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_in (self, BALLAST_VIEW_CALLERS);
}

static void
show_in_flat (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_in (self, BALLAST_VIEW_FLAT);
}

static void
next_match (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_search_bar_step (ballast_tree_page_get_search_bar (get_page (self)), TRUE);
}

static void
previous_match (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_search_bar_step (ballast_tree_page_get_search_bar (get_page (self)), FALSE);
}

static void
end_search (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_search_bar_close (ballast_tree_page_get_search_bar (get_page (self)));
}

static void
scroll_columns (GSimpleAction *action, GVariant *n_columns, gpointer self)
{
  ballast_tree_table_scroll_columns (get_table (self), g_variant_get_int32 (n_columns));
}

static void
row_menu (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_tree_page_show_row_menu (get_page (self));
}

static void
copy_name (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  BallastRowList *rows = get_rows (self);
  g_autoptr (GArray) selection = ballast_index_list_dup_selection (BALLAST_INDEX_LIST (rows));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < selection->len; i++)
    {
      BallastRowOrigin origin =
          ballast_tree_get_origin (ballast_row_list_get_tree (rows), g_array_index (selection, guint, i));

      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", ballast_view_get_full_name (origin.view, origin.row));
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (get_page (self))), text->str);
}

static void
export_view (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_tree_page_ask_to_export (get_page (self));
}

static void
export_folded (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_tree_page_ask_to_export_folded (get_page (self));
}

static void
cancel_export (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ballast_tree_page_cancel_export (get_page (self));
}

/*
 * GTK 4.8 does not notice the release of a side button, and sends the next click to the widget that it was pressed on.
 * It lets go of one that becomes insensitive.
 */
static void
end_implicit_grab (GtkWidget *pressed)
{
  for (GtkWidget *child = gtk_widget_get_first_child (pressed); child != NULL;)
    if (gtk_widget_get_mapped (child) && (gtk_widget_get_state_flags (child) & GTK_STATE_FLAG_ACTIVE))
      {
        pressed = child;
        child = gtk_widget_get_first_child (pressed);
      }
    else
      child = gtk_widget_get_next_sibling (child);

  gtk_widget_set_sensitive (pressed, FALSE);
  gtk_widget_set_sensitive (pressed, TRUE);
}

static void
side_button_pressed (BallastTreeActions *self, int n_presses, double x, double y, GtkEventController *click)
{
  gboolean is_forward = gtk_gesture_single_get_button (GTK_GESTURE_SINGLE (click)) == BUTTON_FORWARD;

  end_implicit_grab (gtk_event_controller_get_widget (click));
  gtk_event_controller_reset (click);
  if (ballast_history_can_go (self->history, is_forward))
    go (self, is_forward);
}

static void
ballast_tree_actions_finalize (GObject *object)
{
  BallastTreeActions *self = BALLAST_TREE_ACTIONS (object);

  g_object_unref (self->history);

  G_OBJECT_CLASS (ballast_tree_actions_parent_class)->finalize (object);
}

static void
ballast_tree_actions_class_init (BallastTreeActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_tree_actions_finalize;
}

static void
ballast_tree_actions_init (BallastTreeActions *self)
{
}

static void
follow_pages (BallastTreeActions *self)
{
  g_signal_connect_object (self->pages, "notify::visible-child", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  for (GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (self->pages)); page != NULL;
       page = gtk_widget_get_next_sibling (page))
    if (BALLAST_IS_TREE_PAGE (page))
      {
        self->trees[ballast_tree_page_get_kind (BALLAST_TREE_PAGE (page))] = BALLAST_TREE_PAGE (page);
        g_signal_connect_object (page, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
      }
}

static void
listen_to_button (BallastTreeActions *self, guint button)
{
  GtkEventController *click =
      g_object_new (GTK_TYPE_GESTURE_CLICK, "button", button, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  g_signal_connect_object (click, "pressed", G_CALLBACK (side_button_pressed), self, G_CONNECT_SWAPPED);
  /* The pages' parent holds the side pane too. */
  gtk_widget_add_controller (gtk_widget_get_parent (GTK_WIDGET (self->pages)), click);
}

void
ballast_add_tree_actions (GSimpleActionGroup *actions, AdwViewStack *pages)
{
  static const GActionEntry entries[] = {
    { "back", back },
    { "forward", forward },
    { "hot-path", hot_path },
    { "hottest-line", hottest_line },
    { "expand", expand },
    { "collapse", collapse },
    { "expand-below", expand_below },
    { "expand-all", expand_all },
    { "collapse-all", collapse_all },
    { "zoom-in", zoom_in },
    { "zoom-out", zoom_out },
    { "zoom-to", zoom_to, "u" },
    { "flatten", flatten },
    { "unflatten", unflatten },
    { "grouping", NULL, "s", "'none'", change_grouping },
    { "show-in-top-down", show_in_top_down },
    { "show-in-callers", show_in_callers },
    { "show-in-flat", show_in_flat },
    { "next-match", next_match },
    { "previous-match", previous_match },
    { "end-search", end_search },
    { "scroll-columns", scroll_columns, "i" },
    { "row-menu", row_menu },
    { "copy-name", copy_name },
    { "export-view", export_view },
    { "export-folded", export_folded },
    { "cancel-export", cancel_export },
  };
  BallastTreeActions *self = g_object_new (BALLAST_TYPE_TREE_ACTIONS, NULL);

  self->actions = actions;
  self->pages = pages;
  self->history = ballast_history_new (pages);
  g_object_set_data_full (G_OBJECT (actions), "ballast-tree-actions", self, g_object_unref);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  follow_pages (self);
  listen_to_button (self, BUTTON_BACK);
  listen_to_button (self, BUTTON_FORWARD);
  update (self);
}

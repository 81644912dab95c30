#include "app/ballast-threads-page-private.h"

#include <glib/gi18n.h>

#include "app/ballast-fold-layout.h"
#include "app/ballast-map-job.h"
#include "app/ballast-menus.h"
#include "app/ballast-style.h"

enum
{
  MAX_MENU_PROCEDURES = 12,
  MAX_MENU_CHARACTERS = 40,
};

G_DEFINE_FINAL_TYPE (BallastThreadsPage, ballast_threads_page, BALLAST_TYPE_PAGE)

BallastMapChart *
ballast_threads_page_get_chart (BallastThreadsPage *self)
{
  return gtk_widget_get_mapped (GTK_WIDGET (self)) ? ballast_thread_maps_get_chart (self->maps, NULL) : NULL;
}

static char *
describe_order (BallastThreadsPage *self, const BallastMapOptions *options)
{
  BallastThreadMatrix *matrix = ballast_thread_maps_get_matrix (self->maps);

  if (options->order != BALLAST_LINEUP_ORDER_COST)
    return g_strdup (options->order == BALLAST_LINEUP_ORDER_RANK ? _ ("By Rank") : _ ("By Group"));

  /* The procedure may have dropped out of the costliest. */
  for (guint i = 0; matrix != NULL && i < ballast_thread_matrix_get_n_procedures (matrix); i++)
    if (options->order_symbol != BALLAST_NONE && ballast_thread_matrix_get_symbol (matrix, i) == options->order_symbol)
      /* Translators: the order of a chart; %s is the name of a procedure. */
      return g_strdup_printf (_ ("By %s"), ballast_thread_matrix_get_name (matrix, i));
  return g_strdup (_ ("By Cost"));
}

static void
show_option (GtkMenuButton *button, gboolean applies, const char *text)
{
  gtk_widget_set_visible (GTK_WIDGET (button), applies);
  ballast_set_menu_button_text (button, text);
}

static void
update_tool_bar (BallastThreadsPage *self)
{
  static const char *const folds[] = {
    [BALLAST_FOLD_THREADS] = N_ ("Not Folded"),
    [BALLAST_FOLD_RANKS] = N_ ("Folded into Ranks"),
    [BALLAST_FOLD_HOSTS] = N_ ("Folded into Hosts"),
  };
  static const char *const quantities[] = {
    [BALLAST_MESSAGE_QUANTITY_BYTES] = N_ ("Bytes Sent"),
    [BALLAST_MESSAGE_QUANTITY_COUNT] = N_ ("Number of Messages"),
    [BALLAST_MESSAGE_QUANTITY_SIZE] = N_ ("Mean Size"),
  };
  const BallastMapOptions *options = ballast_thread_maps_get_options (self->maps);
  BallastTrial *trial = ballast_trial_state_get_base_trial (self->state);
  guint n_axes = ballast_map_kind_count_axes (options->kind);
  gboolean has_chart = gtk_stack_get_visible_child (self->stack) != GTK_WIDGET (self->unavailable_page);
  gboolean is_messages = options->kind == BALLAST_MAP_MESSAGES;
  g_autofree char *order = describe_order (self, options);
  g_autofree char *bins =
      options->n_bins == 0
          ? g_strdup (_ ("Automatic Bins"))
          : g_strdup_printf (ngettext ("About %u Bin", "About %u Bins", options->n_bins), options->n_bins);

  show_option (self->order_button, has_chart && n_axes == 0 && !is_messages, order);
  show_option (self->fold_button,
               has_chart && n_axes == 0 && (self->can_fold[BALLAST_FOLD_RANKS] || self->can_fold[BALLAST_FOLD_HOSTS]),
               _ (folds[options->fold]));
  show_option (self->heat_button, has_chart && options->kind == BALLAST_MAP_HEAT_MAP,
               options->heat == BALLAST_HEAT_COST ? _ ("Colour: Cost") : _ ("Colour: Difference"));
  show_option (self->bins_button, has_chart && options->kind == BALLAST_MAP_HISTOGRAM, bins);
  show_option (self->messages_button, has_chart && is_messages, _ (quantities[options->message_quantity]));
  gtk_widget_set_visible (self->tool_bar, ballast_trial_get_n_threads (trial) > 1);
  gtk_widget_set_visible (self->axes_bar,
                          n_axes > 0 && (has_chart || ballast_trial_state_can_choose_thread (self->state)));
  gtk_widget_set_visible (GTK_WIDGET (self->y_chooser), n_axes > 1);
  gtk_widget_set_visible (self->note,
                          has_chart && is_messages && ballast_trial_state_get_focus (self->state) != BALLAST_NONE);
}

static void
update_groups (BallastThreadsPage *self, BallastThreadGroups *groups)
{
  guint n_groups = groups != NULL ? ballast_thread_groups_get_n_groups (groups) : 0;
  g_autofree char *title = g_strdup_printf (ngettext ("%u Group", "%u Groups", n_groups), n_groups);

  ballast_group_list_show (self->group_list, groups);
  gtk_label_set_text (self->groups_title, title);
  gtk_label_set_text (self->groups_hint,
                      n_groups > 1 ? _ ("Threads that behave alike. Choose a group to restrict the other pages to it.")
                                   : _ ("No threads stand apart from the others."));
  gtk_widget_set_visible (self->sidebar, n_groups > 0);
}

static void
show_unavailable (BallastThreadsPage *self, const GError *error)
{
  static const char *const titles[] = {
    [BALLAST_MAP_HEAT_MAP] = N_ ("No Heat Map"),       [BALLAST_MAP_BARS] = N_ ("No Bars"),
    [BALLAST_MAP_HISTOGRAM] = N_ ("No Histogram"),     [BALLAST_MAP_SCATTER] = N_ ("No Scatter Plot"),
    [BALLAST_MAP_MESSAGES] = N_ ("No Message Matrix"),
  };
  gboolean has_threads = ballast_trial_get_n_threads (ballast_trial_state_get_trial (self->state)) > 1;
  g_autofree char *markup = ballast_escape_markup (error->message);

  adw_status_page_set_title (self->unavailable_page,
                             has_threads ? _ (titles[ballast_thread_maps_get_options (self->maps)->kind])
                                         : _ ("No Threads to Compare"));
  adw_status_page_set_description (self->unavailable_page, markup);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->unavailable_page));
  ballast_map_view_set_chart (self->view, NULL);
}

static void
show_chart (BallastThreadsPage *self, BallastMapChart *chart)
{
  ballast_map_view_set_chart (self->view, chart);
  gtk_stack_set_visible_child (self->stack, self->content);
  if (self->is_focus_due)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
update_hint (BallastThreadsPage *self)
{
  BallastMapChart *chart = ballast_threads_page_get_chart (self);
  const char *hint = _ ("Click or drag to restrict the other pages to some threads. Scroll to zoom.");

  if (ballast_trial_state_get_chosen_threads (self->state) != NULL)
    hint = _ ("Hold Ctrl to add or take away threads. Esc includes them all again.");
  else if (chart != NULL && ballast_map_chart_is_zoomed (chart))
    hint = _ ("To pan, scroll with Shift or drag with the middle button. Press 0 to see all threads.");
  gtk_label_set_text (self->hint, hint);
}

/* While the next chart is being made, the last one stays, and fades if that takes long. */
static void
update (BallastThreadsPage *self)
{
  g_autoptr (GError) error = NULL;
  BallastMapChart *chart = ballast_thread_maps_get_chart (self->maps, &error);
  gboolean is_pending = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PENDING);
  gboolean is_mapped = gtk_widget_get_mapped (GTK_WIDGET (self));
  gboolean has_choice = ballast_trial_state_get_chosen_threads (self->state) != NULL;

  if (is_pending && (!is_mapped || gtk_stack_get_visible_child (self->stack) != self->content))
    {
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->spinner));
      ballast_map_view_set_chart (self->view, NULL);
    }
  else if (chart != NULL && is_mapped)
    show_chart (self, chart);
  else if (chart == NULL && !is_pending)
    show_unavailable (self, error);
  if (!is_pending || !is_mapped)
    update_groups (self, ballast_thread_maps_get_groups (self->maps));

  gtk_spinner_set_spinning (self->spinner, is_pending && is_mapped);
  gtk_widget_set_can_target (GTK_WIDGET (self->view), !is_pending);
  ballast_show_outdated (GTK_WIDGET (self->paned), is_pending);
  gtk_widget_set_visible (self->selection_tools, has_choice);
  update_hint (self);
  update_tool_bar (self);
  ballast_threads_page_update_actions (self);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

/* Adding threads that are all chosen already takes them out. */
static GArray *
combine (BallastTrial *trial, GArray *chosen, GArray *picked)
{
  g_autofree guint8 *is_picked = g_new0 (guint8, ballast_trial_get_n_threads (trial));
  GArray *threads = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < picked->len; i++)
    is_picked[g_array_index (picked, guint, i)] = TRUE;
  for (guint i = 0; i < chosen->len; i++)
    if (!is_picked[g_array_index (chosen, guint, i)])
      g_array_append_val (threads, g_array_index (chosen, guint, i));
  if (chosen->len - threads->len < picked->len)
    g_array_append_vals (threads, picked->data, picked->len);
  return threads;
}

/* Picking the chosen threads again lifts the restriction. */
static void
threads_picked (BallastThreadsPage *self, GArray *picked, gboolean adds)
{
  GArray *chosen = ballast_trial_state_get_chosen_threads (self->state);
  g_autoptr (GArray) combined =
      chosen != NULL ? combine (ballast_trial_state_get_trial (self->state), chosen, picked) : NULL;
  GArray *threads = combined != NULL && (adds || combined->len == 0) ? combined : picked;

  ballast_trial_state_set_chosen_threads (self->state, (const guint *) threads->data, threads->len);
}

static void
show_menu (BallastThreadsPage *self, double x, double y, guint symbol)
{
  self->menu_symbol = symbol;
  ballast_threads_page_update_actions (self);
  ballast_pop_up_menu (&self->popover, self->chart_menu, GTK_WIDGET (self->view), x, y);
}

static void
list_procedures (GtkMenuButton *button, gpointer user_data)
{
  BallastThreadsPage *self = user_data;
  BallastThreadMatrix *matrix = ballast_thread_maps_get_matrix (self->maps);

  g_menu_remove_all (self->procedures_menu);
  for (guint i = 0; matrix != NULL && i < MIN (ballast_thread_matrix_get_n_procedures (matrix), MAX_MENU_PROCEDURES);
       i++)
    if (ballast_thread_matrix_get_symbol (matrix, i) != BALLAST_NONE)
      {
        const char *name = ballast_thread_matrix_get_name (matrix, i);
        g_autofree char *head = g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), MAX_MENU_CHARACTERS));
        g_autofree char *label = g_strconcat (head, g_str_equal (head, name) ? NULL : "…", NULL);

        ballast_menu_append_text (self->procedures_menu, label, "tab.map-order-by",
                                  g_variant_new_uint32 (ballast_thread_matrix_get_symbol (matrix, i)));
      }
}

/* The row that a view opens on is not the user's choice, and must not displace the suggested procedure. */
static void
selection_changed (BallastThreadsPage *self)
{
  guint row = BALLAST_NONE;
  BallastView *view = ballast_trial_state_get_selection (self->state, &row);

  if (g_set_weak_pointer (&self->selected_view, view) || view == NULL || row == BALLAST_NONE)
    return;

  guint symbol = ballast_view_get_procedure (view, row);

  if (symbol < ballast_trial_get_n_symbols (ballast_trial_state_get_base_trial (self->state)))
    self->selected = (BallastAxisChoice){ TRUE, symbol, ballast_view_get_main_quantity (view), BALLAST_NONE };
}

/* The histogram and the scatter plot take up a procedure that was selected since the page was last shown. */
static void
follow_selection (BallastThreadsPage *self)
{
  BallastMapOptions options = *ballast_thread_maps_get_options (self->maps);

  if (!self->selected.is_set)
    return;

  options.axes[0] = self->selected;
  self->selected.is_set = FALSE;
  ballast_thread_maps_set_options (self->maps, &options);
}

static void
ballast_threads_page_map (GtkWidget *widget)
{
  BallastThreadsPage *self = BALLAST_THREADS_PAGE (widget);

  follow_selection (self);
  GTK_WIDGET_CLASS (ballast_threads_page_parent_class)->map (widget);
  ballast_thread_maps_set_active (self->maps, TRUE);
}

static void
ballast_threads_page_unmap (GtkWidget *widget)
{
  BallastThreadsPage *self = BALLAST_THREADS_PAGE (widget);

  GTK_WIDGET_CLASS (ballast_threads_page_parent_class)->unmap (widget);
  ballast_thread_maps_set_active (self->maps, FALSE);
  ballast_threads_page_update_actions (self);
}

static gboolean
ballast_threads_page_grab_focus (GtkWidget *widget)
{
  BallastThreadsPage *self = BALLAST_THREADS_PAGE (widget);

  self->is_focus_due = gtk_stack_get_visible_child (self->stack) != self->content;
  return !self->is_focus_due && gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static BallastChart *
get_chart_to_export (BallastPage *page)
{
  return BALLAST_CHART (ballast_threads_page_get_chart (BALLAST_THREADS_PAGE (page)));
}

static void
ballast_threads_page_dispose (GObject *object)
{
  BallastThreadsPage *self = BALLAST_THREADS_PAGE (object);

  if (self->maps != NULL)
    g_signal_handlers_disconnect_by_data (self->maps, self);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  if (self->state != NULL)
    g_signal_handlers_disconnect_by_data (self->state, self);
  g_clear_weak_pointer (&self->actions);
  g_clear_weak_pointer (&self->selected_view);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_THREADS_PAGE);
  g_clear_object (&self->maps);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (ballast_threads_page_parent_class)->dispose (object);
}

static void
ballast_threads_page_class_init (BallastThreadsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_threads_page_dispose;
  widget_class->map = ballast_threads_page_map;
  widget_class->unmap = ballast_threads_page_unmap;
  widget_class->grab_focus = ballast_threads_page_grab_focus;
  BALLAST_PAGE_CLASS (klass)->get_chart = get_chart_to_export;
  BALLAST_PAGE_CLASS (klass)->ignores_statistic = TRUE;

  g_type_ensure (BALLAST_TYPE_AXIS_CHOOSER);
  g_type_ensure (BALLAST_TYPE_GROUP_LIST);
  g_type_ensure (BALLAST_TYPE_MAP_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/threads-page.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, folding_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, tool_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, order_button);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, fold_button);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, heat_button);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, bins_button);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, messages_button);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, axes_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, x_chooser);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, y_chooser);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, note);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, paned);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, stack);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, unavailable_page);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, content);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, view);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, hint);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, groups_title);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, groups_hint);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, group_list);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, selection_tools);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, procedures_menu);
  gtk_widget_class_bind_template_child (widget_class, BallastThreadsPage, chart_menu);
  ballast_bind_offered_menus (widget_class, "order_menu", "fold_menu", "heat_menu", "bins_menu", "messages_menu",
                              "more_menu", NULL);
  gtk_widget_class_bind_template_callback (widget_class, threads_picked);
  gtk_widget_class_bind_template_callback (widget_class, show_menu);
  gtk_widget_class_bind_template_callback (widget_class, ballast_threads_page_update_actions);
  gtk_widget_class_bind_template_callback (widget_class, ballast_threads_page_grab_focus);
}

static void
ballast_threads_page_init (BallastThreadsPage *self)
{
  self->menu_symbol = BALLAST_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_fold_when_narrow (self->folding_bar);
  gtk_menu_button_set_create_popup_func (self->order_button, list_procedures, self, NULL);
  ballast_hide_while_unmapped (GTK_WIDGET (self->unavailable_page));
  ballast_hide_while_unmapped (self->content);
}

BallastPage *
ballast_threads_page_new (BallastTrialState *state)
{
  BallastThreadsPage *self = g_object_new (BALLAST_TYPE_THREADS_PAGE, NULL);

  self->state = g_object_ref (state);
  self->maps = ballast_thread_maps_new (state);
  for (guint fold = 0; fold < G_N_ELEMENTS (self->can_fold); fold++)
    self->can_fold[fold] =
        fold == BALLAST_FOLD_THREADS || ballast_trial_can_fold (ballast_trial_state_get_base_trial (state), fold);
  g_signal_connect_object (self->view, "changed", G_CALLBACK (update_hint), self, G_CONNECT_SWAPPED);
  ballast_axis_chooser_set_up (self->x_chooser, self->maps, 0);
  ballast_axis_chooser_set_up (self->y_chooser, self->maps, 1);
  g_signal_connect_swapped (self->maps, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (state, "selection-changed", G_CALLBACK (selection_changed), self);
  return BALLAST_PAGE (self);
}

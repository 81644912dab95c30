#include "app/ballast-scope-pane.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/ballast-chart-tools.h"
#include "app/ballast-chart-view.h"
#include "app/ballast-figures-grid.h"
#include "views/ballast-namesakes-private.h"
#include "views/ballast-source-place-private.h"
#include "app/ballast-settings.h"
#include "app/ballast-source-pane.h"
#include "app/ballast-style.h"

enum
{
  LEAST_TEXT_WIDTH = 272,
  /* The least height of the chart: above the source, and above the statistics. */
  LOW_CHART_HEIGHT = 150,
  CHART_HEIGHT = 240,
};

struct _BallastScopePane
{
  BallastSidePane parent_instance;

  GtkWidget *content;
  GtkLabel *name;
  GtkLabel *location;
  GtkWidget *fold_button;
  GtkPaned *paned;
  GtkScrolledWindow *upper;
  BallastChartTools *chart_tools;
  BallastChartView *chart_view;
  GtkLabel *no_chart;
  GtkLabel *full_name;
  GtkWidget *separator;
  GtkGrid *figures;
  GtkLabel *gaps;
  BallastSourcePane *source_pane;

  BallastTrialState *state;

  BallastPaneRoom room;
  guint charted_metric;
  /* For the selected row's view. */
  GSignalGroup *arrivals;
  gboolean awaits_chart;
  gboolean awaits_figures;
  gboolean names_files;
  /* Where the handle was put while the chart and the source share the height; otherwise 0. */
  int split_position;
};

G_DEFINE_FINAL_TYPE (BallastScopePane, ballast_scope_pane, BALLAST_TYPE_SIDE_PANE)

static guint room_changed_signal;

/* The selected row's view, unless that is of an earlier trial, in which a derived metric may have another index. */
static BallastView *
get_measurable_selection (BallastScopePane *self, guint *row)
{
  BallastView *view = ballast_trial_state_get_selection (self->state, row);
  guint metric = ballast_trial_state_get_measure (self->state)->metric;
  gboolean is_stored = metric < ballast_trial_get_n_metrics (ballast_trial_state_get_base_trial (self->state));

  return view != NULL && (is_stored || ballast_view_get_trial (view) == ballast_trial_state_get_trial (self->state))
             ? view
             : NULL;
}

static char *
explain_missing_chart (BallastScopePane *self, BallastQuantity quantity)
{
  BallastTrial *trial = ballast_trial_state_get_trial (self->state);
  const BallastMeasure *measure = ballast_trial_state_get_measure (self->state);
  guint row = BALLAST_NONE;
  BallastView *view = get_measurable_selection (self, &row);

  if (ballast_trial_get_n_threads (trial) == 0)
    return g_strdup (_ ("This profile does not say how many threads ran, so there is no chart across threads."));
  if (ballast_trial_get_n_threads (trial) == 1)
    return g_strdup (_ ("This profile has one thread, so there is no chart across threads."));
  if (!ballast_trial_has_thread_values (trial, measure->metric))
    return g_strdup (_ ("This profile keeps only statistics of this metric, so there is no chart across threads."));
  if (view == NULL || self->awaits_chart)
    return g_strdup ("");
  if (isnan (ballast_view_get_value (view, row, quantity, measure)))
    return ballast_view_explain_value (view, row, quantity, measure);
  return g_strdup (_ ("The profile does not hold this value for each thread, so there is no chart."));
}

static void
remember_split (BallastScopePane *self)
{
  int position = gtk_paned_get_position (self->paned);
  int height = gtk_widget_get_height (GTK_WIDGET (self->paned));

  if (self->split_position > 0 && position != self->split_position && position < height)
    g_settings_set_double (ballast_get_settings (), "chart-share", (double) position / height);
  self->split_position = 0;
}

static void arrange (BallastScopePane *self);

static gboolean
arrange_once_allocated (GtkWidget *paned, GdkFrameClock *clock, gpointer self)
{
  if (gtk_widget_get_mapped (paned) && gtk_widget_get_height (paned) == 0)
    return G_SOURCE_CONTINUE;

  arrange (self);
  return G_SOURCE_REMOVE;
}

/* Without a position, a GtkPaned gives the child that does not resize its least height. */
static void
place_handle (BallastScopePane *self, gboolean has_chart, gboolean has_source)
{
  gboolean is_split = has_chart && has_source;
  int height = gtk_widget_get_height (GTK_WIDGET (self->paned));

  if (is_split && self->split_position > 0)
    return;

  remember_split (self);
  if (is_split && gtk_widget_get_mapped (GTK_WIDGET (self->paned)))
    {
      if (height > 0)
        self->split_position = MAX ((int) (g_settings_get_double (ballast_get_settings (), "chart-share") * height), 1);
      else
        gtk_widget_add_tick_callback (GTK_WIDGET (self->paned), arrange_once_allocated, self, NULL);
    }
  gtk_paned_set_resize_start_child (self->paned, has_chart || !has_source);
  gtk_paned_set_resize_end_child (self->paned, has_source);
  gtk_paned_set_position (self->paned, self->split_position > 0 ? self->split_position : -1);
  gtk_scrolled_window_set_policy (self->upper, GTK_POLICY_NEVER,
                                  has_source && !has_chart ? GTK_POLICY_NEVER : GTK_POLICY_AUTOMATIC);
}

/* Above a source, the scrolled window gets its least height, which it works out as if no text wrapped. */
static void
reserve_wrapped_height (GtkWidget *label)
{
  int height = 0;

  gtk_widget_set_size_request (label, -1, -1);
  gtk_widget_measure (label, GTK_ORIENTATION_VERTICAL, LEAST_TEXT_WIDTH, &height, NULL, NULL, NULL);
  gtk_widget_set_size_request (label, -1, height);
}

/* Once a source has been shown, its room is kept, so that nothing jumps from row to row. */
static void
arrange (BallastScopePane *self)
{
  GSettings *settings = ballast_get_settings ();
  gboolean has_source = ballast_source_pane_has_found_source (self->source_pane);
  gboolean is_large = self->names_files && g_settings_get_boolean (settings, "large-source");
  gboolean is_folded = is_large || (has_source && !g_settings_get_boolean (settings, "show-chart"));
  gboolean has_threads = ballast_trial_state_can_choose_thread (self->state);
  gboolean has_chart = ballast_scope_pane_get_chart (self) != NULL || self->awaits_chart;
  gboolean shows_chart = has_chart && !(has_source && g_settings_get_boolean (settings, "show-statistics"));
  gboolean shows_figures = !shows_chart || !has_source;
  BallastPaneRoom room = is_large ? BALLAST_PANE_ROOM_LARGE_SOURCE : BALLAST_PANE_ROOM_CHART;

  gtk_widget_set_visible (GTK_WIDGET (self->source_pane), self->names_files);
  gtk_widget_set_visible (GTK_WIDGET (self->upper), !is_folded);
  gtk_widget_set_visible (self->fold_button, has_source && !is_large);
  gtk_button_set_icon_name (GTK_BUTTON (self->fold_button), is_folded ? "pan-down-symbolic" : "pan-up-symbolic");
  gtk_widget_set_visible (GTK_WIDGET (self->chart_tools), has_threads);
  ballast_chart_tools_offer_statistics (self->chart_tools, has_source);
  gtk_widget_set_visible (GTK_WIDGET (self->chart_view), shows_chart);
  gtk_widget_set_size_request (GTK_WIDGET (self->chart_view), -1, has_source ? LOW_CHART_HEIGHT : CHART_HEIGHT);
  gtk_widget_set_visible (self->separator, shows_chart && shows_figures);
  gtk_widget_set_visible (GTK_WIDGET (self->figures), shows_figures);
  gtk_widget_set_visible (GTK_WIDGET (self->gaps), shows_figures && *gtk_label_get_text (self->gaps) != '\0');
  gtk_widget_set_visible (GTK_WIDGET (self->no_chart), !has_chart);
  reserve_wrapped_height (GTK_WIDGET (self->no_chart));
  reserve_wrapped_height (GTK_WIDGET (self->gaps));
  gtk_widget_set_visible (GTK_WIDGET (self->full_name), !has_chart && !has_source);
  place_handle (self, has_threads && !is_folded, has_source);

  if (has_source && !is_large)
    room = BALLAST_PANE_ROOM_SOURCE;
  if (room != self->room)
    {
      self->room = room;
      g_signal_emit (self, room_changed_signal, 0);
    }
}

static void
update_figures (BallastScopePane *self)
{
  guint row = BALLAST_NONE;
  BallastView *view = get_measurable_selection (self, &row);
  g_autofree char *gaps = ballast_fill_figures_grid (self->figures, self->state, view, row, &self->awaits_figures);

  gtk_label_set_text (self->gaps, gaps);
  arrange (self);
}

static void
update_chart_options (BallastScopePane *self)
{
  if (ballast_scope_pane_get_chart (self) == NULL)
    return;

  ballast_thread_chart_set_order (ballast_scope_pane_get_chart (self),
                                  ballast_side_pane_get_order (BALLAST_SIDE_PANE (self)));
  ballast_thread_chart_set_scale (ballast_scope_pane_get_chart (self), ballast_trial_state_get_scale (self->state));
  ballast_thread_chart_set_chosen_thread (ballast_scope_pane_get_chart (self),
                                          ballast_trial_state_get_thread (self->state));
}

static void
update_chart (BallastScopePane *self)
{
  BallastQuantity quantity = ballast_side_pane_get_quantity (BALLAST_SIDE_PANE (self));
  guint row = BALLAST_NONE;
  BallastView *view = get_measurable_selection (self, &row);
  g_autofree char *subject = ballast_trial_state_dup_subject (self->state, TRUE);
  g_autoptr (BallastSeries) series = NULL;
  BallastChart *chart = NULL;

  self->charted_metric = ballast_trial_state_get_measure (self->state)->metric;
  self->awaits_chart = FALSE;
  if (view != NULL && ballast_trial_state_can_choose_thread (self->state))
    {
      guint mark = ballast_view_begin_haste (view, BALLAST_PANE_PATIENCE_MS);

      series = ballast_view_dup_series (view, row, quantity, self->charted_metric);
      self->awaits_chart = !ballast_view_end_haste (view, mark);
    }
  if (series != NULL)
    chart = BALLAST_CHART (
        ballast_thread_chart_new (ballast_trial_state_get_trial (self->state), series, quantity, self->charted_metric));
  ballast_side_pane_take_chart (BALLAST_SIDE_PANE (self), chart,
                                chart != NULL ? ballast_view_get_name (view, row) : NULL, subject);
  update_chart_options (self);
  ballast_chart_view_set_chart (self->chart_view, chart, _ ("Click to show this thread’s values in the table"));

  g_autofree char *explanation = chart == NULL ? explain_missing_chart (self, quantity) : g_strdup ("");

  gtk_label_set_text (self->no_chart, explanation);
  update_figures (self);
}

static void
quantity_changed (BallastSidePane *pane)
{
  update_chart (BALLAST_SCOPE_PANE (pane));
}

static void
order_changed (BallastSidePane *pane)
{
  update_chart_options (BALLAST_SCOPE_PANE (pane));
}

/* What stands under the row's name: where it is, as far as that is known. */
static char *
dup_location (BallastView *view, guint row)
{
  BallastKind kind = ballast_view_get_row_kind (view, row);
  guint procedure = ballast_view_get_procedure (view, row);
  const char *file = ballast_view_get_file (view, row);
  const char *module = ballast_view_get_module (view, row);
  const char *full_name = ballast_view_get_full_name (view, row);

  if ((kind == BALLAST_KIND_LOOP || kind == BALLAST_KIND_LINE) && procedure != BALLAST_NONE)
    /* Translators: %s is the name of a procedure. */
    return g_strdup_printf (kind == BALLAST_KIND_LOOP ? _ ("A loop of %s") : _ ("A line of %s"),
                            ballast_trial_get_symbol_name (ballast_view_get_trial (view), procedure));
  if (file != NULL && *file != '\0')
    return ballast_format_location (file, ballast_view_get_line (view, row));
  if (module != NULL && *module != '\0')
    return g_strdup (module);
  return g_strdup (g_str_equal (ballast_view_get_name (view, row), full_name) ? _ ("No source location") : full_name);
}

static void
show_heading (BallastScopePane *self, BallastView *view, guint row)
{
  const char *name = ballast_view_get_name (view, row);
  const char *full_name = ballast_view_get_full_name (view, row);
  g_autofree char *location = dup_location (view, row);

  ballast_label_set_name (self->name, name);
  gtk_label_set_text (self->full_name, g_str_equal (name, full_name) ? "" : full_name);
  gtk_label_set_text (self->location, location);
  /* Of a path, the end says most. */
  gtk_label_set_ellipsize (self->location,
                           strchr (location, '/') != NULL ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
}

static gboolean
explain_heading (BallastScopePane *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  guint row = BALLAST_NONE;
  BallastView *view = ballast_trial_state_get_selection (self->state, &row);
  g_autofree char *text = view != NULL ? ballast_view_explain_row (view, row) : NULL;

  return ballast_set_tooltip (tooltip, text);
}

static void
selection_changed (BallastScopePane *self)
{
  guint row = BALLAST_NONE;
  BallastView *view = ballast_trial_state_get_selection (self->state, &row);

  g_signal_group_set_target (self->arrivals, view);
  gtk_widget_set_visible (self->content, view != NULL);
  if (view != NULL)
    {
      show_heading (self, view, row);
      ballast_side_pane_enter_view (BALLAST_SIDE_PANE (self), view);
    }
  update_chart (self);
}

static void
figures_changed (BallastScopePane *self)
{
  if (ballast_trial_state_get_measure (self->state)->metric != self->charted_metric)
    {
      update_chart (self);
      return;
    }
  update_chart_options (self);
  update_figures (self);
}

static void
figures_arrived (BallastScopePane *self)
{
  if (self->awaits_chart)
    update_chart (self);
  else if (self->awaits_figures)
    update_figures (self);
}

static void
chart_clicked (BallastScopePane *self, double x, double y, GtkWidget *view)
{
  guint thread = ballast_thread_chart_pick (ballast_scope_pane_get_chart (self), gtk_widget_get_width (view),
                                            gtk_widget_get_height (view), x, y);

  if (thread != BALLAST_NONE)
    ballast_trial_state_set_thread (self->state,
                                    thread != ballast_trial_state_get_thread (self->state) ? thread : BALLAST_NONE);
}

/* Another tab may have moved the split. */
static void
ballast_scope_pane_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ballast_scope_pane_parent_class)->map (widget);
  arrange (BALLAST_SCOPE_PANE (widget));
}

static void
ballast_scope_pane_unmap (GtkWidget *widget)
{
  remember_split (BALLAST_SCOPE_PANE (widget));
  GTK_WIDGET_CLASS (ballast_scope_pane_parent_class)->unmap (widget);
}

static void
ballast_scope_pane_dispose (GObject *object)
{
  BallastScopePane *self = BALLAST_SCOPE_PANE (object);

  g_signal_handlers_disconnect_by_data (ballast_get_settings (), self);
  if (self->state != NULL)
    g_signal_handlers_disconnect_by_data (self->state, self);
  g_clear_object (&self->arrivals);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_SCOPE_PANE);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (ballast_scope_pane_parent_class)->dispose (object);
}

static void
ballast_scope_pane_class_init (BallastScopePaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = ballast_scope_pane_dispose;
  widget_class->map = ballast_scope_pane_map;
  widget_class->unmap = ballast_scope_pane_unmap;
  BALLAST_SIDE_PANE_CLASS (klass)->quantity_changed = quantity_changed;
  BALLAST_SIDE_PANE_CLASS (klass)->order_changed = order_changed;

  room_changed_signal =
      g_signal_new ("room-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (BALLAST_TYPE_CHART_TOOLS);
  g_type_ensure (BALLAST_TYPE_CHART_VIEW);
  g_type_ensure (BALLAST_TYPE_SOURCE_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/scope-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, content);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, name);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, location);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, chart_tools);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, chart_view);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, no_chart);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, full_name);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, figures);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, gaps);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, separator);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, fold_button);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, paned);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, upper);
  gtk_widget_class_bind_template_child (widget_class, BallastScopePane, source_pane);
  gtk_widget_class_bind_template_callback (widget_class, arrange);
  gtk_widget_class_bind_template_callback (widget_class, chart_clicked);
  gtk_widget_class_bind_template_callback (widget_class, explain_heading);
}

static void
ballast_scope_pane_init (BallastScopePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->arrivals = g_signal_group_new (BALLAST_TYPE_VIEW);
  g_signal_group_connect_swapped (self->arrivals, "figures-arrived", G_CALLBACK (figures_arrived), self);
}

void
ballast_scope_pane_set_state (BallastScopePane *self, BallastTrialState *state)
{
  static const char *const keys[] = { "changed::large-source", "changed::show-chart", "changed::show-statistics" };

  g_return_if_fail (self->state == NULL);

  self->state = g_object_ref (state);
  self->names_files = ballast_trial_names_files (ballast_trial_state_get_base_trial (state));
  ballast_source_pane_set_state (self->source_pane, state);
  if (ballast_trial_has_calls (ballast_trial_state_get_trial (state)))
    ballast_chart_tools_offer_calls (self->chart_tools);
  g_signal_connect_swapped (state, "selection-changed", G_CALLBACK (selection_changed), self);
  g_signal_connect_swapped (state, "figures-changed", G_CALLBACK (figures_changed), self);
  g_signal_connect_swapped (state, "trial-changed", G_CALLBACK (update_chart), self);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    g_signal_connect_swapped (ballast_get_settings (), keys[i], G_CALLBACK (arrange), self);
  selection_changed (self);
}

void
ballast_scope_pane_add_actions (BallastScopePane *self, GActionMap *actions)
{
  ballast_source_pane_add_actions (self->source_pane, actions);
}

BallastPaneRoom
ballast_scope_pane_get_room (BallastScopePane *self)
{
  return self->room;
}

BallastThreadChart *
ballast_scope_pane_get_chart (BallastScopePane *self)
{
  return BALLAST_THREAD_CHART (ballast_side_pane_get_chart (BALLAST_SIDE_PANE (self)));
}

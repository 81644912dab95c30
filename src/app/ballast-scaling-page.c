#include "app/ballast-scaling-page.h"

#include <glib/gi18n.h>

#include "app/ballast-fold-layout.h"
#include "app/ballast-chart-view.h"
#include "app/ballast-menus.h"
#include "app/ballast-overview-figures.h"
#include "app/ballast-style.h"
#include "app/ballast-runs-table.h"
#include "app/ballast-tree-page.h"
#include "app/ballast-worker.h"

struct _BallastScalingPage
{
  BallastPage parent_instance;

  GtkBox *folding_bar;
  BallastComparisonState *state;
  BallastWorker *worker;
  GCancellable *cancellable; /* of the newest job */
  gboolean is_outdated;

  BallastScalingKind kind;
  char *key;
  BallastScalingChartKind chart_kind;
  BallastLossList list;

  BallastScaling *scaling; /* NULL until the first answer, and after a refusal */
  BallastScalingChart *chart;
  BallastRunsTable runs_table;

  GtkSpinner *spinner;
  GtkMenuButton *axis_button;
  GtkLabel *headline;
  GtkLabel *causes;
  GtkLabel *note;
  GtkWidget *content;
  BallastChartView *chart_view;
  BallastTextTable *runs;
  GtkLabel *loss_title;
  GtkLabel *loss_meaning;
  GtkListBox *losses;
};

G_DEFINE_FINAL_TYPE (BallastScalingPage, ballast_scaling_page, BALLAST_TYPE_PAGE)

typedef struct
{
  BallastPairing *pairing;
  BallastRules *rules;
  BallastScalingKind kind;
  char *key;
  GCancellable *cancellable;
  BallastScaling *scaling;
  GError *error;
} Job;

static BallastScale
get_scale (BallastScalingPage *self)
{
  return ballast_comparison_state_get_scale (self->state);
}

/* An export must not pass for the whole runs if it shows a part of them. */
static void
add_restrictions_to_title (BallastScalingPage *self)
{
  g_autofree char *name = ballast_comparison_state_dup_name (self->state);
  g_autofree char *subject = ballast_comparison_state_dup_subject (self->state);
  g_autofree char *title = g_strjoin (" · ", ballast_chart_get_title (BALLAST_CHART (self->chart)), subject, NULL);

  if (!g_str_equal (name, subject))
    ballast_chart_set_title (BALLAST_CHART (self->chart), title);
}

static void
show_chart (BallastScalingPage *self)
{
  gboolean is_of_losses = self->chart_kind == BALLAST_SCALING_CHART_LOSSES;

  g_clear_object (&self->chart);
  if (self->scaling != NULL)
    self->chart = ballast_scaling_chart_new (
        self->scaling,
        is_of_losses && self->list == BALLAST_LOSSES_OF_PATHS ? BALLAST_SCALING_CHART_PATH_LOSSES : self->chart_kind,
        get_scale (self));
  if (self->chart != NULL)
    add_restrictions_to_title (self);
  ballast_chart_view_set_chart (self->chart_view, BALLAST_CHART (self->chart),
                                is_of_losses ? _ ("Click to show its row.") : NULL);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
show_losses (BallastScalingPage *self)
{
  if (self->scaling == NULL)
    return;

  g_autofree char *meaning = ballast_scaling_explain_losses (self->scaling, self->list);

  gtk_label_set_text (self->loss_title, ballast_scaling_get_loss_title (self->scaling));
  gtk_label_set_text (self->loss_meaning, meaning);
  ballast_show_losses (self->losses, self->scaling, self->list, get_scale (self));
  gtk_widget_set_visible (GTK_WIDGET (self->losses),
                          ballast_scaling_count_notable_losses (self->scaling, self->list) > 0);
}

/* Either @scaling or @error is NULL. */
static void
show_answer (BallastScalingPage *self, BallastScaling *scaling, const GError *error)
{
  g_autofree char *headline =
      scaling != NULL ? ballast_scaling_dup_headline (scaling, get_scale (self)) : g_strdup (error->message);
  g_autofree char *causes = scaling != NULL ? ballast_scaling_describe_causes (scaling, get_scale (self)) : NULL;
  g_autofree char *note = scaling != NULL ? ballast_scaling_dup_note (scaling) : NULL;

  g_set_object (&self->scaling, scaling);
  gtk_spinner_stop (self->spinner);
  ballast_label_show_text (self->headline, headline);
  ballast_label_show_text (self->causes, causes);
  ballast_label_show_text (self->note, note);
  gtk_widget_set_visible (self->content, scaling != NULL);
  ballast_runs_table_show (&self->runs_table, scaling, get_scale (self));
  show_losses (self);
  show_chart (self);
}

static void
run_job (gpointer data)
{
  Job *job = data;

  job->scaling = ballast_scaling_new (job->pairing, job->kind, job->key, job->rules, job->cancellable, &job->error);
}

static void
finish_job (gpointer self, gpointer data)
{
  Job *job = data;

  show_answer (self, job->scaling, job->error);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_object_unref (job->pairing);
  g_object_unref (job->rules);
  g_free (job->key);
  g_object_unref (job->cancellable);
  g_clear_object (&job->scaling);
  g_clear_error (&job->error);
  g_free (job);
}

static const BallastJobKind job_kind = { run_job, finish_job, free_job };

static void
drop_job (BallastScalingPage *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  ballast_worker_submit (self->worker, NULL);
}

static void
refresh (BallastScalingPage *self)
{
  g_autoptr (GError) error = NULL;
  BallastPairing *pairing = ballast_comparison_state_get_pairing (self->state, &error);
  /* Translators: a menu's button, as in "X Axis: Threads". */
  g_autofree char *axis = g_strdup_printf (_ ("X Axis: %s"), self->key != NULL ? self->key : _ ("Threads"));

  drop_job (self);
  ballast_set_menu_button_text (self->axis_button, axis);
  self->is_outdated = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (self->is_outdated)
    return;
  if (pairing == NULL)
    {
      show_answer (self, NULL, error);
      return;
    }

  Job *job = g_new (Job, 1);

  self->cancellable = g_cancellable_new ();
  *job = (Job){ g_object_ref (pairing), g_object_ref (ballast_comparison_state_get_rules (self->state)), self->kind,
                g_strdup (self->key), g_object_ref (self->cancellable) };
  gtk_spinner_start (self->spinner);
  ballast_worker_submit (self->worker, job);
}

static void
fill_axis_menu (BallastScalingPage *self)
{
  g_auto (GStrv) keys = ballast_scaling_list_keys (ballast_comparison_state_get_whole (self->state));
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) metadata = g_menu_new ();

  ballast_menu_append_text (menu, _ ("Threads"), "tab.scaling-axis", g_variant_new_string (""));
  for (char **key = keys; *key != NULL; key++)
    ballast_menu_append_text (metadata, *key, "tab.scaling-axis", g_variant_new_string (*key));
  if (*keys == NULL)
    g_menu_append (metadata, _ ("No metadata is a number that differs"), "tab.nothing");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (metadata));
  gtk_menu_button_set_menu_model (self->axis_button, G_MENU_MODEL (menu));
}

static AdwViewStack *
get_pages (BallastScalingPage *self)
{
  return ADW_VIEW_STACK (gtk_widget_get_parent (GTK_WIDGET (self)));
}

static void
bring_on_screen (BallastScalingPage *self)
{
  adw_view_stack_set_visible_child (get_pages (self), GTK_WIDGET (self));
}

/* Sets the action's state, and returns the value of @type that it names. */
static guint
take_choice (BallastScalingPage *self, GSimpleAction *action, GVariant *nick, GType type)
{
  g_autoptr (GEnumClass) values = g_type_class_ref (type);
  const GEnumValue *value = g_enum_get_value_by_nick (values, g_variant_get_string (nick, NULL));

  g_simple_action_set_state (action, nick);
  bring_on_screen (self);
  return value != NULL ? (guint) value->value : 0;
}

static void
change_chart (GSimpleAction *action, GVariant *nick, gpointer page)
{
  BallastScalingPage *self = page;

  self->chart_kind = take_choice (self, action, nick, BALLAST_TYPE_SCALING_CHART_KIND);
  show_chart (self);
}

static void
change_kind (GSimpleAction *action, GVariant *nick, gpointer page)
{
  BallastScalingPage *self = page;

  self->kind = take_choice (self, action, nick, BALLAST_TYPE_SCALING_KIND);
  refresh (self);
}

static void
change_list (GSimpleAction *action, GVariant *nick, gpointer page)
{
  BallastScalingPage *self = page;

  self->list = take_choice (self, action, nick, BALLAST_TYPE_LOSS_LIST);
  show_losses (self);
  show_chart (self);
}

static void
change_axis (GSimpleAction *action, GVariant *name, gpointer page)
{
  BallastScalingPage *self = page;
  const char *key = g_variant_get_string (name, NULL);

  g_simple_action_set_state (action, name);
  g_free (self->key);
  self->key = *key != '\0' ? g_strdup (key) : NULL;
  refresh (self);
}

static void
choose_axis (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  BallastScalingPage *self = page;

  bring_on_screen (self);
  gtk_menu_button_popup (self->axis_button);
}

static void
go_to_loss (BallastScalingPage *self, guint index)
{
  BallastLoss loss;

  if (self->scaling == NULL || index >= ballast_scaling_get_n_losses (self->scaling, self->list))
    return;
  ballast_scaling_get_loss (self->scaling, self->list, index, &loss);
  if (self->list == BALLAST_LOSSES_OF_PROCEDURES)
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "tab.show-procedure", "(uu)", loss.trial, loss.symbol);
      return;
    }

  GtkWidget *top_down = adw_view_stack_get_child_by_name (get_pages (self), "top-down");
  guint row = 0;
  BallastView *view = ballast_scaling_get_loss_row (self->scaling, self->list, index, &row);

  ballast_tree_page_go_to_compared_row (BALLAST_TREE_PAGE (top_down), loss.trial, view, row);
  adw_view_stack_set_visible_child (get_pages (self), top_down);
}

static void
show_loss (GSimpleAction *action, GVariant *index, gpointer self)
{
  go_to_loss (self, (guint) g_variant_get_int32 (index));
}

static void
chart_clicked (BallastScalingPage *self, double x, double y, GtkWidget *view)
{
  go_to_loss (self, ballast_scaling_chart_find_loss (self->chart, gtk_widget_get_width (view),
                                                     gtk_widget_get_height (view), y));
}

void
ballast_scaling_page_add_actions (BallastScalingPage *self, GSimpleActionGroup *actions)
{
  static const GActionEntry entries[] = {
    { "scaling-chart", NULL, "s", "'time'", change_chart },
    { "scaling-kind", NULL, "s", "'strong'", change_kind },
    { "scaling-losses", NULL, "s", "'procedures'", change_list },
    { "scaling-axis", NULL, "s", "''", change_axis },
    { "choose-scaling-axis", choose_axis },
    { "show-loss", show_loss, "i" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
}

static BallastTable *
get_table (BallastPage *page)
{
  BallastScalingPage *self = BALLAST_SCALING_PAGE (page);

  return self->scaling != NULL ? BALLAST_TABLE (self->runs) : NULL;
}

static BallastChart *
get_chart (BallastPage *page)
{
  BallastScalingChart *chart = BALLAST_SCALING_PAGE (page)->chart;
  g_autofree char *problem = chart != NULL ? ballast_scaling_chart_dup_problem (chart) : NULL;

  return problem == NULL ? BALLAST_CHART (chart) : NULL;
}

static void
ballast_scaling_page_map (GtkWidget *widget)
{
  BallastScalingPage *self = BALLAST_SCALING_PAGE (widget);

  GTK_WIDGET_CLASS (ballast_scaling_page_parent_class)->map (widget);
  if (gtk_menu_button_get_menu_model (self->axis_button) == NULL)
    fill_axis_menu (self);
  if (self->is_outdated)
    refresh (self);
}

static void
ballast_scaling_page_dispose (GObject *object)
{
  BallastScalingPage *self = BALLAST_SCALING_PAGE (object);

  if (self->state != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->state, self);
      drop_job (self);
    }
  g_clear_pointer (&self->worker, ballast_worker_free);
  g_clear_object (&self->scaling);
  g_clear_object (&self->chart);
  ballast_runs_table_clear (&self->runs_table);
  g_clear_object (&self->state);
  g_clear_pointer (&self->key, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_SCALING_PAGE);

  G_OBJECT_CLASS (ballast_scaling_page_parent_class)->dispose (object);
}

static void
ballast_scaling_page_class_init (BallastScalingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_scaling_page_dispose;
  widget_class->map = ballast_scaling_page_map;
  BALLAST_PAGE_CLASS (klass)->get_table = get_table;
  BALLAST_PAGE_CLASS (klass)->get_chart = get_chart;
  BALLAST_PAGE_CLASS (klass)->ignores_statistic = TRUE;

  g_type_ensure (BALLAST_TYPE_CHART_VIEW);
  g_type_ensure (BALLAST_TYPE_TEXT_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/scaling-page.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, folding_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, axis_button);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, headline);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, causes);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, note);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, content);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, chart_view);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, runs);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, loss_title);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, loss_meaning);
  gtk_widget_class_bind_template_child (widget_class, BallastScalingPage, losses);
  ballast_bind_offered_menus (widget_class, "export_menu", NULL);
}

static void
ballast_scaling_page_init (BallastScalingPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_fold_when_narrow (self->folding_bar);
  ballast_fold_when_narrow (GTK_BOX (self->content));
  self->worker = ballast_worker_new (&job_kind, self);
  gtk_label_set_text (self->headline, _ ("Analysing the series…"));
  gtk_widget_set_visible (self->content, FALSE);
  g_signal_connect_swapped (self->chart_view, "clicked", G_CALLBACK (chart_clicked), self);
}

BallastPage *
ballast_scaling_page_new (BallastComparisonState *state)
{
  BallastScalingPage *self = g_object_new (BALLAST_TYPE_SCALING_PAGE, NULL);

  self->state = g_object_ref (state);
  self->is_outdated = TRUE;
  ballast_runs_table_init (&self->runs_table, self->runs,
                           ballast_comparison_get_n_trials (ballast_comparison_state_get_whole (state)));
  g_signal_connect_swapped (state, "figures-changed", G_CALLBACK (refresh), self);
  g_signal_connect_swapped (state, "rules-changed", G_CALLBACK (refresh), self);
  return BALLAST_PAGE (self);
}

#include "app/ballast-overview-page.h"

#include <glib/gi18n.h>

#include "app/ballast-fold-layout.h"
#include "app/ballast-finding-card.h"
#include "app/ballast-lead-list.h"
#include "app/ballast-list-rows.h"
#include "app/ballast-overview-figures.h"
#include "app/ballast-style.h"
#include "app/ballast-user-rules.h"

enum
{
  FINDINGS_AT_A_TIME = 12,
};

#define SYMBOL_KEY "ballast-symbol"

struct _BallastOverviewPage
{
  BallastPage parent_instance;

  GtkScrolledWindow *scroller;
  GtkLabel *name;
  GtkLabel *run;
  GtkSpinner *spinner;
  GtkWidget *focus_button;
  GtkWidget *rules_bar;
  GtkLabel *rules_problem;
  GtkLabel *reason;
  GtkWidget *content;
  GtkBox *headlines;
  GtkBox *columns;
  BallastLeadList *leads;
  GtkLabel *verdict;
  GtkBox *findings;
  GtkButton *more_button;
  GtkWidget *costs_column;
  GtkListBox *costs;
  GtkLabel *other_costs;

  BallastTrialState *state;
  BallastOverview *overview;
  BallastScale scale;
  guint n_cards;
  guint subject;
};

G_DEFINE_FINAL_TYPE (BallastOverviewPage, ballast_overview_page, BALLAST_TYPE_PAGE)

static void
subject_entered (BallastOverviewPage *self, GtkEventController *controller)
{
  self->subject = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (controller), SYMBOL_KEY));
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
add_subject (BallastOverviewPage *self, GtkWidget *widget, guint symbol)
{
  GtkEventController *controller = gtk_event_controller_focus_new ();

  g_object_set_data (G_OBJECT (controller), SYMBOL_KEY, GUINT_TO_POINTER (symbol));
  g_signal_connect_object (controller, "enter", G_CALLBACK (subject_entered), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (widget, controller);
  if (self->subject == BALLAST_NONE)
    self->subject = symbol;
}

static guint
count_unlisted (BallastOverviewPage *self)
{
  return ballast_analysis_get_n_findings (ballast_overview_get_analysis (self->overview)) - self->n_cards;
}

gboolean
ballast_overview_page_has_more (BallastOverviewPage *self)
{
  return self->overview != NULL && count_unlisted (self) > 0;
}

static void
add_cards (BallastOverviewPage *self)
{
  for (guint i = 0; i < FINDINGS_AT_A_TIME && count_unlisted (self) > 0; i++)
    {
      BallastFinding *finding =
          ballast_analysis_get_finding (ballast_overview_get_analysis (self->overview), self->n_cards++);
      GtkWidget *card = ballast_finding_card_new (self->overview, finding);

      add_subject (self, card, ballast_finding_get_symbol (finding));
      gtk_box_append (self->findings, card);
    }

  guint n_left = count_unlisted (self);
  g_autofree char *label = g_strdup_printf (ngettext ("Show More (%'u left)", "Show More (%'u left)", n_left), n_left);

  gtk_button_set_label (self->more_button, label);
  gtk_widget_set_visible (GTK_WIDGET (self->more_button), n_left > 0);
}

void
ballast_overview_page_show_more (BallastOverviewPage *self)
{
  GtkWidget *last = gtk_widget_get_last_child (GTK_WIDGET (self->findings));

  /* The button moves away or goes, and must not take the focus with it. */
  gtk_widget_child_focus (last, GTK_DIR_TAB_BACKWARD);
  add_cards (self);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
show_analysis (BallastOverviewPage *self, BallastAnalysis *analysis)
{
  g_clear_object (&self->overview);
  self->scale = ballast_trial_state_get_scale (self->state);
  self->overview = ballast_overview_new (analysis, self->scale);
  self->n_cards = 0;
  self->subject = BALLAST_NONE;

  const char *verdict = ballast_analysis_get_verdict (analysis);
  guint n_costs = ballast_overview_get_n_costs (self->overview);

  if (verdict == NULL && ballast_analysis_get_n_findings (analysis) == 0)
    verdict = _ ("No rule has anything to report.");
  ballast_show_headlines (self->headlines, self->overview);
  ballast_lead_list_show (self->leads, analysis, self->scale);
  ballast_label_show_text (self->verdict, verdict);
  ballast_empty_box (self->findings);
  add_cards (self);

  ballast_show_costs (self->costs, self->overview);
  for (guint i = 0; i < n_costs; i++)
    add_subject (self, GTK_WIDGET (gtk_list_box_get_row_at_index (self->costs, (int) i + 1)),
                 ballast_overview_get_cost (self->overview, i)->symbol);
  ballast_label_show_text (self->other_costs, ballast_overview_get_other_costs (self->overview));
  gtk_widget_set_visible (self->costs_column, n_costs > 0);
}

/* So that the keys scroll the page and Tab starts in it, unless the user is somewhere else on the screen. */
static void
take_stray_focus (BallastOverviewPage *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  if (focus == NULL || !gtk_widget_get_mapped (focus) || gtk_widget_is_ancestor (focus, self->content))
    gtk_widget_grab_focus (self->focus_button);
}

/* While the next analysis is made, the last one stays, dimmed. A page that is out of sight waits until it is shown. */
static void
catch_up (BallastOverviewPage *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  g_autoptr (GError) error = NULL;
  BallastAnalysis *analysis = ballast_trial_state_get_analysis (self->state, &error);
  gboolean is_pending = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PENDING);
  const char *reason = error != NULL && !is_pending ? error->message : NULL;

  if (analysis != NULL && (self->overview == NULL || analysis != ballast_overview_get_analysis (self->overview) ||
                           self->scale != ballast_trial_state_get_scale (self->state)))
    {
      take_stray_focus (self);
      show_analysis (self, analysis);
    }
  else if (analysis == NULL && !is_pending)
    {
      g_clear_object (&self->overview);
      self->subject = BALLAST_NONE;
    }

  ballast_label_show_text (self->reason, is_pending && self->overview == NULL ? _ ("Looking for imbalance…") : reason);
  gtk_spinner_set_spinning (self->spinner, is_pending);
  gtk_widget_set_visible (self->content, self->overview != NULL);
  gtk_widget_set_sensitive (self->content, !is_pending);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
rules_changed (BallastOverviewPage *self)
{
  BallastUserRules *rules = ballast_user_rules_get_default ();
  g_autofree char *problem = ballast_user_rules_dup_problem (rules);

  ballast_label_show_text (self->rules_problem, problem);
  gtk_widget_set_visible (self->rules_bar, problem != NULL);
  ballast_trial_state_set_rules (self->state, ballast_user_rules_get_rules (rules));
}

static void
ballast_overview_page_map (GtkWidget *widget)
{
  BallastOverviewPage *self = BALLAST_OVERVIEW_PAGE (widget);

  GTK_WIDGET_CLASS (ballast_overview_page_parent_class)->map (widget);
  /* The focus would scroll the page back to its top. */
  if (gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (self->scroller)) == 0)
    gtk_widget_grab_focus (self->focus_button);
  catch_up (self);
}

static void
ballast_overview_page_dispose (GObject *object)
{
  BallastOverviewPage *self = BALLAST_OVERVIEW_PAGE (object);

  if (self->state != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->state, self);
      g_signal_handlers_disconnect_by_data (ballast_user_rules_get_default (), self);
    }
  g_clear_object (&self->overview);
  g_clear_object (&self->state);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_OVERVIEW_PAGE);

  G_OBJECT_CLASS (ballast_overview_page_parent_class)->dispose (object);
}

static void
ballast_overview_page_class_init (BallastOverviewPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_overview_page_dispose;
  widget_class->map = ballast_overview_page_map;
  BALLAST_PAGE_CLASS (klass)->ignores_statistic = TRUE;

  g_type_ensure (BALLAST_TYPE_LEAD_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/overview-page.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, name);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, run);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, focus_button);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, rules_bar);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, rules_problem);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, reason);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, content);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, headlines);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, leads);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, columns);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, findings);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, more_button);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, costs_column);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, costs);
  gtk_widget_class_bind_template_child (widget_class, BallastOverviewPage, other_costs);
}

static void
ballast_overview_page_init (BallastOverviewPage *self)
{
  self->subject = BALLAST_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_fold_when_narrow (self->headlines);
  ballast_fold_when_narrow (self->columns);
  ballast_share_width_first (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self->spinner))));
}

BallastPage *
ballast_overview_page_new (BallastTrialState *state)
{
  BallastOverviewPage *self = g_object_new (BALLAST_TYPE_OVERVIEW_PAGE, NULL);
  BallastTrial *trial = ballast_trial_state_get_base_trial (state);
  g_autofree char *run = ballast_describe_run (trial);

  self->state = g_object_ref (state);
  ballast_label_show_text (self->name, ballast_trial_get_name (trial));
  ballast_label_show_text (self->run, run);
  rules_changed (self);

  g_signal_connect_swapped (state, "analysis-changed", G_CALLBACK (catch_up), self);
  g_signal_connect_swapped (state, "notify::scale", G_CALLBACK (catch_up), self);
  g_signal_connect_swapped (ballast_user_rules_get_default (), "changed", G_CALLBACK (rules_changed), self);
  return BALLAST_PAGE (self);
}

guint
ballast_overview_page_get_subject (BallastOverviewPage *self)
{
  return self->subject;
}

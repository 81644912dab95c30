#include "app/ballast-finding-card.h"

#include <glib/gi18n.h>

#include "app/ballast-chart-view.h"
#include "app/ballast-fold-layout.h"
#include "app/ballast-style.h"

struct _BallastFindingCard
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkLabel *saving;
  GtkLabel *message;
  GtkWidget *timeline_button;
  GtkWidget *row_button;
  GtkWidget *threads_button;
  GtkWidget *source_button;
  GtkWidget *editor_button;
  GtkWidget *chart_box;
  GtkLabel *chart_title;
  GtkWidget *chart_view;

  guint symbol;
  BallastChart *chart;
};

G_DEFINE_FINAL_TYPE (BallastFindingCard, ballast_finding_card, ADW_TYPE_BIN)

static void
chart_clicked (BallastFindingCard *self, double x, double y)
{
  guint thread = BALLAST_NONE;

  if (BALLAST_IS_TIMELINE_CHART (self->chart))
    gtk_widget_activate_action (GTK_WIDGET (self), "tab.show-timeline", "i", (int) self->symbol);
  else if (BALLAST_IS_THREAD_CHART (self->chart))
    thread = ballast_thread_chart_pick (BALLAST_THREAD_CHART (self->chart), gtk_widget_get_width (self->chart_view),
                                        gtk_widget_get_height (self->chart_view), x, y);
  if (thread != BALLAST_NONE)
    gtk_widget_activate_action (GTK_WIDGET (self), "tab.show-row-on-thread", "(uu)", self->symbol, thread);
}

static void
show_chart (BallastFindingCard *self)
{
  const char *title = ballast_chart_get_title (self->chart);
  g_autofree char *label = g_strdup_printf (_ ("Chart of %s"), title);

  ballast_label_set_name (self->chart_title, title);
  ballast_chart_view_set_chart (BALLAST_CHART_VIEW (self->chart_view), self->chart,
                                BALLAST_IS_THREAD_CHART (self->chart)     ? _ ("Click to see this thread’s rows")
                                : BALLAST_IS_TIMELINE_CHART (self->chart) ? _ ("Click to see the Timeline")
                                                                          : NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->chart_view), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

/* Every card has the same buttons, so each tells screen readers whose it is. */
static void
set_up_button (BallastFindingCard *self, GtkWidget *button, const char *action, gboolean applies)
{
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "i", (int) self->symbol);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gtk_label_get_text (self->title), -1);
  gtk_widget_set_visible (button, applies);
}

static void
ballast_finding_card_dispose (GObject *object)
{
  g_clear_object (&BALLAST_FINDING_CARD (object)->chart);
  gtk_widget_dispose_template (GTK_WIDGET (object), BALLAST_TYPE_FINDING_CARD);

  G_OBJECT_CLASS (ballast_finding_card_parent_class)->dispose (object);
}

static void
ballast_finding_card_class_init (BallastFindingCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_finding_card_dispose;

  g_type_ensure (BALLAST_TYPE_CHART_VIEW);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/finding-card.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, title);
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, saving);
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, message);
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, timeline_button);
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, row_button);
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, threads_button);
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, source_button);
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, editor_button);
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, chart_box);
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, chart_title);
  gtk_widget_class_bind_template_child (widget_class, BallastFindingCard, chart_view);
  gtk_widget_class_bind_template_callback (widget_class, chart_clicked);
}

static void
ballast_finding_card_init (BallastFindingCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_share_width_first (GTK_BOX (adw_bin_get_child (ADW_BIN (self))));
}

GtkWidget *
ballast_finding_card_new (BallastOverview *overview, BallastFinding *finding)
{
  BallastFindingCard *self = g_object_new (BALLAST_TYPE_FINDING_CARD, NULL);
  BallastTrial *trial = ballast_analysis_get_trial (ballast_overview_get_analysis (overview));
  g_autofree char *saving = ballast_overview_dup_saving (overview, finding);
  g_autofree char *rule = g_strdup_printf (_ ("From the rule “%s”"), ballast_finding_get_rule (finding));

  self->symbol = ballast_finding_get_symbol (finding);
  self->chart = ballast_overview_make_chart (overview, finding);
  gtk_label_set_text (self->title, ballast_finding_get_title (finding));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), rule);
  ballast_label_show_text (self->saving, saving);
  gtk_label_set_text (self->message, ballast_finding_get_message (finding));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  ballast_finding_get_title (finding), -1);

  set_up_button (self, self->timeline_button, "tab.show-timeline", BALLAST_IS_TIMELINE_CHART (self->chart));
  set_up_button (self, self->row_button, "tab.show-row", TRUE);
  set_up_button (self, self->threads_button, "tab.show-threads", BALLAST_IS_THREAD_CHART (self->chart));
  set_up_button (self, self->source_button, "tab.show-source",
                 ballast_trial_get_symbol_file (trial, self->symbol) != NULL);
  set_up_button (self, self->editor_button, "tab.edit-procedure", gtk_widget_get_visible (self->source_button));
  gtk_widget_set_visible (self->chart_box, self->chart != NULL);
  if (self->chart != NULL)
    show_chart (self);
  return GTK_WIDGET (self);
}

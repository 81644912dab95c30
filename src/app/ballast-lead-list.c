#include "app/ballast-lead-list.h"

#include <glib/gi18n.h>

#include "app/ballast-labels.h"
#include "app/ballast-list-rows.h"
#include "app/ballast-worker.h"
#include "reports/ballast-leads-private.h"

struct _BallastLeadList
{
  AdwBin parent_instance;

  GtkListBox *list;
  GtkSizeGroup *titles;
  BallastWorker *worker;
};

G_DEFINE_FINAL_TYPE (BallastLeadList, ballast_lead_list, ADW_TYPE_BIN)

typedef struct
{
  BallastAnalysis *analysis;
  BallastLead line;
} Job;

static void
add_lead (BallastLeadList *self, const BallastLead *lead, const char *invitation, const char *action)
{
  if (lead->text == NULL)
    return;

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "action-target",
                                 g_variant_new_int32 ((int) lead->symbol), "action-name", action, NULL);

  gtk_size_group_add_widget (self->titles, ballast_add_label (box, lead->title, "heading"));
  g_object_set (ballast_add_label (box, lead->text, "body"), "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                NULL);
  ballast_add_label (box, invitation, "saving");
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic", "accessible-role",
                                               GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  ballast_explain_row (row, lead->title, lead->text);
  gtk_list_box_append (self->list, row);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

static void
run_job (gpointer data)
{
  Job *job = data;

  job->line = ballast_find_hottest_line (job->analysis);
}

static void
finish_job (gpointer self, gpointer job)
{
  add_lead (self, &((Job *) job)->line, _ ("See the Line"), "tab.show-hottest-line");
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->analysis);
  ballast_lead_clear (&job->line);
  g_free (job);
}

void
ballast_lead_list_show (BallastLeadList *self, BallastAnalysis *analysis, BallastScale scale)
{
  g_auto (BallastLead) imbalance = ballast_find_worst_imbalance (analysis, scale);
  gboolean has_threads =
      ballast_trial_has_thread_values (ballast_analysis_get_trial (analysis), ballast_analysis_get_metric (analysis));
  Job job = { g_object_ref (analysis) };

  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  ballast_remove_list_rows (self->list, 0);
  add_lead (self, &imbalance, has_threads ? _ ("See Its Threads") : _ ("See Its Row"), "tab.show-row-with-chart");
  ballast_worker_submit (self->worker, g_memdup2 (&job, sizeof job));
}

static void
ballast_lead_list_dispose (GObject *object)
{
  BallastLeadList *self = BALLAST_LEAD_LIST (object);

  g_clear_pointer (&self->worker, ballast_worker_free);
  g_clear_object (&self->titles);

  G_OBJECT_CLASS (ballast_lead_list_parent_class)->dispose (object);
}

static void
ballast_lead_list_class_init (BallastLeadListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ballast_lead_list_dispose;
}

static void
ballast_lead_list_init (BallastLeadList *self)
{
  static const BallastJobKind finding_the_line = { run_job, finish_job, job_free };

  self->worker = ballast_worker_new (&finding_the_line, self);
  self->titles = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                             (const char *[]){ "boxed-list", "leads", NULL }, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Where to Look First"),
                                  -1);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}

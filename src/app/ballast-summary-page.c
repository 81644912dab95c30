#include "app/ballast-summary-page.h"

#include <glib/gi18n.h>

#include "app/ballast-changes-card.h"
#include "app/ballast-list-rows.h"
#include "app/ballast-menus.h"
#include "app/ballast-style.h"
#include "app/ballast-unpaired-page.h"
#include "app/ballast-worker.h"

/* What is asked, and then the answer. */
typedef struct
{
  BallastPairing *pairing;
  BallastRules *rules;
  GCancellable *cancellable;
  /* For each trial after the baseline, until one fails. */
  GPtrArray *changes;
  GError *error;
} Job;

struct _BallastSummaryPage
{
  BallastPage parent_instance;

  GtkStack *stack;
  GtkScrolledWindow *scroller;
  GtkLabel *name;
  GtkSpinner *spinner;
  GtkWidget *focus_button;
  GtkMenuButton *pack_button;
  GtkLabel *reason;
  GtkBox *cards;

  BallastComparisonState *state;
  GtkWidget *unpaired_page;
  BallastWorker *worker;
  /* The last job that was started, and the one that is shown. They are counted by references. */
  Job *asked;
  Job *shown;
  BallastScale scale;
  guint n_cards;
  guint card_idle;
};

G_DEFINE_FINAL_TYPE (BallastSummaryPage, ballast_summary_page, BALLAST_TYPE_PAGE)

static void
run_job (gpointer data)
{
  Job *job = data;
  guint n_trials = ballast_comparison_get_n_trials (ballast_pairing_get_comparison (job->pairing));

  for (guint trial = 1; trial < n_trials && job->error == NULL; trial++)
    {
      BallastChanges *changes = ballast_changes_new (job->pairing, trial, job->rules, job->cancellable, &job->error);

      if (changes != NULL)
        g_ptr_array_add (job->changes, changes);
    }
}

static void
job_clear (gpointer data)
{
  Job *job = data;

  g_object_unref (job->pairing);
  g_object_unref (job->rules);
  g_object_unref (job->cancellable);
  g_ptr_array_unref (job->changes);
  g_clear_error (&job->error);
}

static void
job_unref (gpointer job)
{
  g_rc_box_release_full (job, job_clear);
}

/* One at a time, so that many trials do not hold up the window. */
static gboolean
add_card (gpointer user_data)
{
  BallastSummaryPage *self = user_data;

  if (self->n_cards == self->shown->changes->len)
    {
      self->card_idle = 0;
      return G_SOURCE_REMOVE;
    }
  gtk_box_append (self->cards, ballast_changes_card_new (self->shown->changes->pdata[self->n_cards],
                                                         self->shown->pairing, self->n_cards + 1, self->scale));
  self->n_cards++;
  return G_SOURCE_CONTINUE;
}

static void
show_cards (BallastSummaryPage *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->cards)))
    gtk_widget_grab_focus (self->focus_button);
  self->scale = ballast_comparison_state_get_scale (self->state);
  self->n_cards = 0;
  g_clear_handle_id (&self->card_idle, g_source_remove);
  ballast_empty_box (self->cards);
  ballast_label_show_text (self->reason, self->shown->error != NULL ? self->shown->error->message : NULL);
  if (self->shown->changes->len > 1)
    gtk_box_append (self->cards, ballast_runtimes_card_new (self->shown->changes, self->shown->pairing, self->scale));
  if (add_card (self))
    self->card_idle = g_idle_add (add_card, self);
}

static void
show_pending (BallastSummaryPage *self, gboolean is_pending)
{
  gtk_spinner_set_spinning (self->spinner, is_pending);
  gtk_widget_set_sensitive (GTK_WIDGET (self->cards), !is_pending);
  if (is_pending)
    ballast_label_show_text (self->reason, self->n_cards == 0 ? _ ("Looking for what changed…") : NULL);
  ballast_page_emit_changed (BALLAST_PAGE (self));
}

static void
finish_job (gpointer owner, gpointer job)
{
  BallastSummaryPage *self = owner;

  g_clear_pointer (&self->shown, job_unref);
  self->shown = g_rc_box_acquire (job);
  show_cards (self);
  show_pending (self, FALSE);
}

static void
drop_asked (BallastSummaryPage *self)
{
  if (self->asked != NULL)
    g_cancellable_cancel (self->asked->cancellable);
  g_clear_pointer (&self->asked, job_unref);
}

/* While the next changes are found, the last ones stay, dimmed. A page that is out of sight waits until it is shown. */
static void
catch_up (BallastSummaryPage *self)
{
  BallastPairing *pairing = ballast_comparison_state_get_pairing (self->state, NULL);
  BallastRules *rules = ballast_comparison_state_get_rules (self->state);

  gtk_stack_set_visible_child (self->stack, pairing != NULL ? GTK_WIDGET (self->scroller) : self->unpaired_page);
  if (pairing == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (self->asked == NULL || self->asked->pairing != pairing || self->asked->rules != rules)
    {
      drop_asked (self);
      self->asked = g_rc_box_new (Job);
      *self->asked = (Job){ g_object_ref (pairing), g_object_ref (rules), g_cancellable_new (),
                            g_ptr_array_new_with_free_func (g_object_unref) };
      ballast_worker_submit (self->worker, g_rc_box_acquire (self->asked));
      show_pending (self, TRUE);
    }
  else if (self->shown == self->asked && self->scale != ballast_comparison_state_get_scale (self->state))
    show_cards (self);
}

char *
ballast_summary_page_dup_text (BallastSummaryPage *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; self->shown != NULL && self->shown == self->asked && i < self->shown->changes->len; i++)
    {
      BallastChanges *changes = self->shown->changes->pdata[i];
      char *sentences[] = { ballast_changes_dup_headline (changes), ballast_changes_describe_efficiencies (changes),
                            ballast_changes_describe_causes (changes), ballast_changes_describe_findings (changes) };

      g_string_append (text, i > 0 ? "\n" : "");
      for (guint j = 0; j < G_N_ELEMENTS (sentences); j++)
        {
          if (sentences[j] != NULL)
            g_string_append_printf (text, "%s\n", sentences[j]);
          g_free (sentences[j]);
        }
    }
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

static void
ballast_summary_page_map (GtkWidget *widget)
{
  BallastSummaryPage *self = BALLAST_SUMMARY_PAGE (widget);

  GTK_WIDGET_CLASS (ballast_summary_page_parent_class)->map (widget);
  catch_up (self);
  /* The focus would scroll the page back to its top. */
  if (gtk_widget_get_mapped (self->focus_button) &&
      gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (self->scroller)) == 0)
    gtk_widget_grab_focus (self->focus_button);
}

static void
ballast_summary_page_dispose (GObject *object)
{
  BallastSummaryPage *self = BALLAST_SUMMARY_PAGE (object);

  if (self->state != NULL)
    g_signal_handlers_disconnect_by_data (self->state, self);
  drop_asked (self);
  g_clear_handle_id (&self->card_idle, g_source_remove);
  g_clear_pointer (&self->worker, ballast_worker_free);
  g_clear_pointer (&self->shown, job_unref);
  g_clear_object (&self->state);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_SUMMARY_PAGE);

  G_OBJECT_CLASS (ballast_summary_page_parent_class)->dispose (object);
}

static void
ballast_summary_page_class_init (BallastSummaryPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_summary_page_dispose;
  widget_class->map = ballast_summary_page_map;
  BALLAST_PAGE_CLASS (klass)->ignores_statistic = TRUE;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/summary-page.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastSummaryPage, stack);
  gtk_widget_class_bind_template_child (widget_class, BallastSummaryPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, BallastSummaryPage, name);
  gtk_widget_class_bind_template_child (widget_class, BallastSummaryPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, BallastSummaryPage, focus_button);
  gtk_widget_class_bind_template_child (widget_class, BallastSummaryPage, pack_button);
  gtk_widget_class_bind_template_child (widget_class, BallastSummaryPage, reason);
  gtk_widget_class_bind_template_child (widget_class, BallastSummaryPage, cards);
}

static void
ballast_summary_page_init (BallastSummaryPage *self)
{
  static const BallastJobKind finding_changes = { run_job, finish_job, job_unref };

  self->worker = ballast_worker_new (&finding_changes, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  ballast_hide_while_unmapped (GTK_WIDGET (self->scroller));
}

void
ballast_summary_page_ask_which_to_pack (BallastSummaryPage *self)
{
  gtk_menu_button_popup (self->pack_button);
}

BallastPage *
ballast_summary_page_new (BallastComparisonState *state)
{
  BallastSummaryPage *self = g_object_new (BALLAST_TYPE_SUMMARY_PAGE, NULL);
  g_autofree char *name = g_strdup_printf (
      _ ("What Changed Since %s"), ballast_comparison_get_label (ballast_comparison_state_get_whole (state), 0));
  g_autoptr (GMenuModel) trials =
      ballast_make_trials_menu (ballast_comparison_state_get_whole (state), "tab.pack-trial");

  self->state = g_object_ref (state);
  self->unpaired_page = ballast_unpaired_page_new (state);
  gtk_stack_add_child (self->stack, self->unpaired_page);
  gtk_label_set_text (self->name, name);
  ballast_offer_menu (self->pack_button, trials);
  g_signal_connect_swapped (state, "figures-changed", G_CALLBACK (catch_up), self);
  g_signal_connect_swapped (state, "rules-changed", G_CALLBACK (catch_up), self);
  return BALLAST_PAGE (self);
}

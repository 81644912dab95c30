#include "app/ballast-restriction-bar.h"

#include <glib/gi18n.h>

struct _BallastRestrictionBar
{
  AdwBin parent_instance;

  GtkWidget *focus_chip;
  GtkLabel *focus_text;
  GtkWidget *threads_chip;
  GtkLabel *threads_text;
  GtkLabel *remark;

  BallastTrialLens *lens;
  const char *exception;
};

G_DEFINE_FINAL_TYPE (BallastRestrictionBar, ballast_restriction_bar, ADW_TYPE_BIN)

static void
show_focus (BallastRestrictionBar *self, BallastTrial *trial, guint focus)
{
  gtk_widget_set_visible (self->focus_chip, focus != BALLAST_NONE);
  if (focus == BALLAST_NONE)
    return;

  /* Translators: %s is the name of a procedure or a phase. */
  g_autofree char *text = g_strdup_printf (_ ("Only inside %s"), ballast_trial_get_symbol_name (trial, focus));

  gtk_label_set_text (self->focus_text, text);
}

static void
show_threads (BallastRestrictionBar *self, BallastTrial *trial, GArray *threads)
{
  gtk_widget_set_visible (self->threads_chip, threads != NULL);
  if (threads == NULL)
    return;

  g_autofree char *which = ballast_trial_describe_threads (trial, (const guint *) threads->data, threads->len);
  /* Translators: %s is such as "rank 1" or "4 ranks (0–3)". */
  g_autofree char *text = g_strdup_printf (_ ("Only %s"), which);

  gtk_label_set_text (self->threads_text, text);
}

static char *
dup_remark (BallastTrialLens *lens)
{
  BallastTrialState *state = ballast_trial_lens_get_state (lens);
  BallastTrial *trial = ballast_trial_state_get_trial (state);
  guint n_all = ballast_trial_get_n_threads (trial);
  guint n_left_out = n_all - ballast_trial_get_n_chosen_threads (trial);

  if (ballast_trial_state_get_focus (state) != ballast_trial_lens_get_shown_focus (lens))
    return g_strdup (_ ("Updating…"));
  if (n_left_out == 0)
    return g_strdup (_ ("Its cost counts as the total"));
  if (!ballast_trial_has_thread_values (trial, ballast_trial_state_get_measure (state)->metric))
    return g_strdup (_ ("This metric has no value for each thread, so it has no figures for some of them"));
  return g_strdup_printf (
      ngettext ("%1$'u of %2$'u threads is left out", "%1$'u of %2$'u threads are left out", n_left_out), n_left_out,
      n_all);
}

/* A focus that was lifted stays for as long as the figures are still its own. */
static void
update (BallastRestrictionBar *self)
{
  BallastTrialLens *lens = self->lens;
  BallastTrialState *state = ballast_trial_lens_get_state (lens);
  BallastTrial *trial = ballast_trial_state_get_base_trial (state);
  GArray *threads = ballast_trial_state_get_chosen_threads (state);
  guint wanted = ballast_trial_state_get_focus (state);
  guint focus = wanted != BALLAST_NONE ? wanted : ballast_trial_lens_get_shown_focus (lens);
  g_autofree char *remark = dup_remark (lens);

  show_focus (self, trial, focus);
  show_threads (self, trial, threads);
  gtk_label_set_text (self->remark, self->exception != NULL ? self->exception : remark);
  gtk_widget_set_visible (GTK_WIDGET (self), focus != BALLAST_NONE || threads != NULL);
}

void
ballast_restriction_bar_set_lens (BallastRestrictionBar *self, BallastTrialLens *lens)
{
  self->lens = g_object_ref (lens);
  g_signal_connect_object (lens, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_trial_lens_get_state (lens), "notify::metric", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

void
ballast_restriction_bar_set_exception (BallastRestrictionBar *self, const char *text)
{
  self->exception = g_intern_string (text);
  update (self);
}

static void
ballast_restriction_bar_dispose (GObject *object)
{
  BallastRestrictionBar *self = BALLAST_RESTRICTION_BAR (object);

  g_clear_object (&self->lens);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_RESTRICTION_BAR);

  G_OBJECT_CLASS (ballast_restriction_bar_parent_class)->dispose (object);
}

static void
ballast_restriction_bar_class_init (BallastRestrictionBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_restriction_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/restriction-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastRestrictionBar, focus_chip);
  gtk_widget_class_bind_template_child (widget_class, BallastRestrictionBar, focus_text);
  gtk_widget_class_bind_template_child (widget_class, BallastRestrictionBar, threads_chip);
  gtk_widget_class_bind_template_child (widget_class, BallastRestrictionBar, threads_text);
  gtk_widget_class_bind_template_child (widget_class, BallastRestrictionBar, remark);
}

static void
ballast_restriction_bar_init (BallastRestrictionBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
